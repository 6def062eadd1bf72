package runner

import (
	"strconv"

	"github.com/compono-go/compono/internal/host/watch"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/executor"
)

// announce gives the watcher the report to print if c kills the process.
func (l *loop) announce(c *executor.Case) {
	if c.Show && (!isFromSource(c) || l.index == 1) {
		l.announceListed(c)
		return
	}
	// One text with blanks serves all of the source's cases, so that each costs only two numbers.
	if !l.hasForm {
		form := report.Failure{Test: l.Test, Case: watch.CountBlank, Seed: watch.SeedBlank, Notes: []string{diedNote}}
		form.Subject, l.hasForm = l.subject(), true
		l.note.WriteForm(form.String())
	}
	l.note.Truncate()
	if !l.needsRunSeed(c) {
		l.note.Fill(uint64(c.Seed), c.Number)
		return
	}
	if l.note.Fill(uint64(l.Root), c.Number); l.passed >= l.ownCases {
		var line [80]byte
		l.note.Append(strconv.AppendInt(append(line[:0], watch.LineBreak+"The seed gets this far with COMPONO_CASES="...), int64(l.passed+1), 10))
	}
}

// announceListed writes a whole report, for a case that a file or the user has named.
func (l *loop) announceListed(c *executor.Case) {
	inv := l.Investigation(Failure{Result: &executor.Result{Case: *c}, Unshrinkable: diedNote})
	inv.Keep, l.hasForm = nil, false
	text := ""
	if c.Recipe != nil {
		text = c.Recipe.String()
	}
	l.note.Write(inv.Unshrunk(report.Description{Subject: l.subject()}, text).String())
	if l.index == 1 && l.Env.HasSeed && l.investigate == nil && !l.Local.Property.Draws() {
		// Someone is replaying this case, and will want to see its value. Building that may
		// kill the process too, which is why a report without it came first.
		f := inv.Run()
		if c.Recipe == nil { // the body may yet draw, which only the seed covers
			f.Recipe = ""
		}
		l.note.Write(f.String())
	}
}

// needsRunSeed reports whether only the run's seed finds a case of the source again.
// With fixtures, the case's own seed would give it other ones.
func (s *Session) needsRunSeed(c *executor.Case) bool {
	return c.Origin == report.Edited || c.Origin == report.Fresh && s.fixtures != nil && *s.fixtures == s.Root
}
