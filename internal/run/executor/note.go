package executor

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/compono-go/compono/internal/output/gosyntax"
	"github.com/compono-go/compono/internal/output/report"
)

// This file writes a case's draws and steps to [Local.Note] as they happen, so that the
// watcher can print them if the process dies. The case must be locked.

const (
	// maxNoted is how many draws and steps of a case the watcher gets.
	maxNoted = 1000
	// maxNotedString is the longest string that is noted in a case which no one is replaying.
	maxNotedString = 200
)

// mayNote reports whether the latest draw or step is to be noted, and says when no more are.
func (c Body) mayNote() bool {
	if c.local.Note == nil {
		return false
	}
	if c.noted++; c.noted == maxNoted+1 {
		c.local.Note.Append([]byte("\n(later draws and steps are not listed)"))
	}
	return c.noted <= maxNoted
}

// noteDraw notes a draw. Spelling a value with parts costs more than making it, so
// that is done only for a case which someone is replaying.
func (c Body) noteDraw(name string, v reflect.Value) {
	l := c.local
	l.line = append(l.line[:0], '\n')
	if c.t.InStep() {
		l.line = append(l.line, "  "...)
	}
	switch l.line = fmt.Appendf(l.line, "Drew %q", name); {
	case c.Show:
		l.line = append(append(l.line, ": "...), report.Escape(gosyntax.Of(v, l.Property.pkg))...)
	case v.Kind() == reflect.String && v.Len() <= maxNotedString:
		l.line = fmt.Appendf(l.line, ": %q", v.String())
	case v.Kind() == reflect.Bool:
		l.line = fmt.Appendf(l.line, ": %t", v.Bool())
	case v.CanInt():
		l.line = fmt.Appendf(l.line, ": %d", v.Int())
	case v.CanUint():
		l.line = fmt.Appendf(l.line, ": %d", v.Uint())
	case v.CanFloat():
		l.line = fmt.Appendf(l.line, ": %v", v.Float())
	}
	l.Note.Append(l.line)
}

// noteStep notes the start of a step. The action's name must be escaped.
func (c Body) noteStep(action string) {
	l := c.local
	l.line = strconv.AppendInt(append(l.line[:0], "\nStep "...), int64(c.steps), 10)
	l.line = append(append(l.line, ": "...), action...)
	l.Note.Append(l.line)
}

// noteSkip notes that the step's action skipped.
func (c Body) noteSkip() {
	if c.noted <= maxNoted {
		c.local.Note.Append([]byte(" (skipped)"))
	}
}
