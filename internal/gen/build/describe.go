package build

import (
	"strings"

	"github.com/compono-go/compono/internal/gen/spec"
)

// fullDescription is the number of lines after which a type that was described
// already is only referred to. A few types can have millions of paths.
const fullDescription = 20_000

// A describer writes one line for each path: what fills it, outermost first.
type describer struct {
	lines []string
	path  string
	// line is the index of the current path's line, or -1.
	line int
	// open holds the paths of the links and cycles that are being described, so that
	// recursion ends. seen holds the first path of every link.
	open map[any]string
	seen map[*Link]string
}

// Describe lists each path, and what fills it or why nothing does.
func (p *Plan) Describe() string {
	d := &describer{path: spec.TypeName(p.root.Type), line: -1, open: map[any]string{}, seen: map[*Link]string{}}
	p.root.describe(d)
	if p.err != nil {
		d.lines = append(d.lines, p.err.Error())
	}
	return strings.Join(d.lines, "\n") + "\n"
}

// say adds a phrase to the current path's line.
func (d *describer) say(phrase string) {
	if d.line < 0 {
		d.line, d.lines = len(d.lines), append(d.lines, d.path+": "+phrase)
	} else {
		d.lines[d.line] += ", " + phrase
	}
}

// visit describes n on a line of its own, at the current path and a suffix.
func (d *describer) visit(suffix string, n Node) {
	path, line := d.path, d.line
	d.path, d.line = path+suffix, -1
	n.describe(d)
	d.path, d.line = path, line
}

// Labelled is a node that Describe gives in the words of About, without its parts.
type Labelled struct {
	Node
	About string
}

func (n *Labelled) describe(d *describer) { d.say(n.About) }

// Ruled is a node that Describe credits to a rule.
type Ruled struct {
	Node
	Rule string
}

func (n *Ruled) describe(d *describer) {
	d.say("by " + n.Rule)
	n.Node.describe(d)
}
