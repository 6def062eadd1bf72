package etna

// rbt is a red-black tree, with Okasaki's insertion and Kahrs's deletion. Nil is the
// empty one. An operation that meets a broken invariant panics.
type rbt struct {
	Red   bool
	Left  *rbt
	Key   int
	Value bool
	Right *rbt
}

func (t *rbt) red(left, right *rbt) *rbt   { return &rbt{true, left, t.Key, t.Value, right} }
func (t *rbt) black(left, right *rbt) *rbt { return &rbt{false, left, t.Key, t.Value, right} }
func (t *rbt) over(left, right *rbt) *rbt  { return &rbt{t.Red, left, t.Key, t.Value, right} }
func (t *rbt) isRed() bool                 { return t != nil && t.Red }
func (t *rbt) isBlackNode() bool           { return t != nil && !t.Red }

func (t *rbt) blackened() *rbt {
	if t == nil {
		return nil
	}
	return t.black(t.Left, t.Right)
}

func (t *rbt) reddened() *rbt {
	if !t.isBlackNode() {
		panic("only a black node can turn red")
	}
	return t.red(t.Left, t.Right)
}

func (t *rbt) appendTo(list []entry) []entry {
	if t == nil {
		return list
	}
	return t.Right.appendTo(append(t.Left.appendTo(list), entry{t.Key, t.Value}))
}

func (t *rbt) valid() bool { return !t.isRed() && t.blackHeight() >= 0 && ascending(t.appendTo(nil)) }

// blackHeight is -1 if paths differ in it, or if a red node has a red child.
func (t *rbt) blackHeight() int {
	if t == nil {
		return 0
	}
	switch height := t.Left.blackHeight(); {
	case height < 0, height != t.Right.blackHeight(), t.Red && (t.Left.isRed() || t.Right.isRed()):
		return -1
	case t.Red:
		return height
	default:
		return height + 1
	}
}

func (t *rbt) find(key int) lookup {
	switch {
	case t == nil:
		return lookup{}
	case key < t.Key:
		return t.Left.find(key)
	case key > t.Key:
		return t.Right.find(key)
	}
	return lookup{true, t.Value}
}

func (t *rbt) insert(m mutant, key int, value bool) *rbt { return t.add(m, key, value).blackened() }

func (t *rbt) add(m mutant, key int, value bool) *rbt {
	switch {
	case t == nil, m == "insert_1":
		return &rbt{Red: m != "miscolor_insert", Key: key, Value: value}
	case key < t.Key && m == "no_balance_insert_1":
		return t.over(t.Left.add(m, key, value), t.Right)
	case key < t.Key:
		return t.over(t.Left.add(m, key, value), t.Right).balanced(m)
	case key > t.Key && m == "no_balance_insert_2":
		return t.over(t.Left, t.Right.insert(m, key, value))
	case key > t.Key && m != "insert_2":
		return t.over(t.Left, t.Right.add(m, key, value)).balanced(m)
	case m == "insert_3":
		return t
	}
	return &rbt{t.Red, t.Left, t.Key, value, t.Right}
}

// balanced rotates a black node that has a red child with a red child. The three
// nodes are x, y and z in order, and the four subtrees around them a to d.
func (t *rbt) balanced(m mutant) *rbt {
	var x, y, z, a, b, c, d *rbt
	switch l, r := t.Left, t.Right; {
	case t.Red:
		return t
	case l.isRed() && l.Left.isRed():
		x, y, z = l.Left, l, t
		if a, b, c, d = x.Left, x.Right, y.Right, r; m == "swap_cd" {
			c, d = d, c
		}
	case l.isRed() && l.Right.isRed():
		x, y, z = l, l.Right, t
		a, b, c, d = x.Left, y.Left, y.Right, r
	case r.isRed() && r.Left.isRed():
		x, y, z = t, r.Left, r
		if a, b, c, d = l, y.Left, y.Right, z.Right; m == "swap_bc" {
			b, c = c, b
		}
	case r.isRed() && r.Right.isRed():
		x, y, z = t, r, r.Right
		a, b, c, d = l, y.Left, z.Left, z.Right
	default:
		return t
	}
	return y.red(x.black(a, b), z.black(c, d))
}

func (t *rbt) remove(m mutant, key int) *rbt {
	if m == "miscolor_delete" {
		return t.drop(m, key)
	}
	return t.drop(m, key).blackened()
}

func (t *rbt) drop(m mutant, key int) *rbt {
	if t == nil {
		return nil
	}
	if key == t.Key {
		return t.Left.join(m, t.Right)
	}
	switch left := (key < t.Key) != (m == "delete_5"); {
	case m == "delete_4" && left:
		return t.Left.drop(m, key)
	case m == "delete_4":
		return t.Right.drop(m, key)
	case left && t.Left.isBlackNode():
		return t.shortLeft(m, t.Left.drop(m, key), t.Right)
	case left:
		return t.red(t.Left.drop(m, key), t.Right)
	case t.Right.isBlackNode():
		return t.shortRight(m, t.Left, t.Right.drop(m, key))
	}
	return t.red(t.Left, t.Right.drop(m, key))
}

// shortLeft puts t's entry over l and r, where l has lost a black level.
func (t *rbt) shortLeft(m mutant, l, r *rbt) *rbt {
	switch {
	case l.isRed():
		return t.red(l.blackened(), r)
	case r.isBlackNode():
		return t.black(l, r.reddened()).balanced(m)
	case r == nil || !r.Left.isBlackNode():
		panic("the right side is too short")
	}
	inner, outer := r.Left, r.Right
	if m != "miscolor_balLeft" {
		outer = outer.reddened()
	}
	return inner.red(t.black(l, inner.Left), r.black(inner.Right, outer).balanced(m))
}

// shortRight puts t's entry over l and r, where r has lost a black level.
func (t *rbt) shortRight(m mutant, l, r *rbt) *rbt {
	switch {
	case r.isRed():
		return t.red(l, r.blackened())
	case l.isBlackNode():
		return t.black(l.reddened(), r).balanced(m)
	case l == nil || !l.Right.isBlackNode():
		panic("the left side is too short")
	}
	inner, outer := l.Right, l.Left
	if m != "miscolor_balRight" {
		outer = outer.reddened()
	}
	return inner.red(l.black(outer, inner.Left).balanced(m), t.black(inner.Right, r))
}

// join needs all the keys of t to be less than those of u, and equal black heights.
func (t *rbt) join(m mutant, u *rbt) *rbt {
	switch {
	case t == nil || u == nil:
		return either(t, u)
	case u.Red && !t.Red:
		return u.red(t.join(m, u.Left), u.Right)
	case t.Red && !u.Red:
		return t.red(t.Left, t.Right.join(m, u))
	}
	switch middle := t.Right.join(m, u.Left); {
	case middle.isRed():
		l, r := t.over(t.Left, middle.Left), u.over(middle.Right, u.Right)
		if t.Red && m == "miscolor_join_1" || !t.Red && m == "miscolor_join_2" {
			l.Red, r.Red = !l.Red, !r.Red
		}
		return middle.red(l, r)
	case t.Red:
		return t.red(t.Left, u.red(middle, u.Right))
	default:
		return t.shortLeft(m, t.Left, u.black(middle, u.Right))
	}
}
