package etna

// bst is a binary search tree. Nil is the empty one.
type bst struct {
	Left  *bst
	Key   int
	Value bool
	Right *bst
}

func (t *bst) over(left, right *bst) *bst { return &bst{left, t.Key, t.Value, right} }

func (t *bst) appendTo(list []entry) []entry {
	if t == nil {
		return list
	}
	return t.Right.appendTo(append(t.Left.appendTo(list), entry{t.Key, t.Value}))
}

func (t *bst) valid() bool { return ascending(t.appendTo(nil)) }

func (t *bst) find(key int) lookup {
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

func (t *bst) insert(m mutant, key int, value bool) *bst {
	switch {
	case t == nil, m == "insert_1":
		return &bst{Key: key, Value: value}
	case key < t.Key:
		return t.over(t.Left.insert(m, key, value), t.Right)
	case key > t.Key && m != "insert_2":
		return t.over(t.Left, t.Right.insert(m, key, value))
	case m == "insert_3":
		return t
	}
	return &bst{t.Left, t.Key, value, t.Right}
}

func (t *bst) remove(m mutant, key int) *bst {
	if t == nil {
		return nil
	}
	if key == t.Key {
		return t.Left.join(t.Right)
	}
	switch left := (key < t.Key) != (m == "delete_5"); {
	case m == "delete_4" && left:
		return t.Left.remove(m, key)
	case m == "delete_4":
		return t.Right.remove(m, key)
	case left:
		return t.over(t.Left.remove(m, key), t.Right)
	}
	return t.over(t.Left, t.Right.remove(m, key))
}

// join needs all the keys of t to be less than those of u.
func (t *bst) join(u *bst) *bst {
	if t == nil || u == nil {
		return either(t, u)
	}
	return t.over(t.Left, u.over(t.Right.join(u.Left), u.Right))
}

// union prefers the values of t.
func (t *bst) union(m mutant, u *bst) *bst {
	switch {
	case t == nil || u == nil:
		return either(t, u)
	case m != "union_6" && m != "union_7" && m != "union_8":
		return t.over(t.Left.union(m, u.below(t.Key)), t.Right.union(m, u.above(t.Key)))
	case m == "union_6", m == "union_7" && t.Key < u.Key:
		return t.over(t.Left, u.over(t.Right.union(m, u.Left), u.Right))
	case t.Key == u.Key:
		return t.over(t.Left.union(m, u.Left), t.Right.union(m, u.Right))
	case t.Key > u.Key:
		return u.union(m, t)
	}
	return t.over(t.Left.union(m, u.Left.below(t.Key)), t.Right.union(m, u.over(u.Left.above(t.Key), u.Right)))
}

func (t *bst) below(key int) *bst {
	switch {
	case t == nil:
		return nil
	case t.Key >= key:
		return t.Left.below(key)
	}
	return t.over(t.Left, t.Right.below(key))
}

func (t *bst) above(key int) *bst {
	switch {
	case t == nil:
		return nil
	case t.Key <= key:
		return t.Right.above(key)
	}
	return t.over(t.Left.above(key), t.Right)
}

// either returns the one that is not nil, if any.
func either[T any](a, b *T) *T {
	if a == nil {
		return b
	}
	return a
}
