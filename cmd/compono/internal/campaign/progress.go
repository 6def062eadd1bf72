package campaign

import (
	"fmt"
	"io"
	"time"

	"github.com/compono-go/compono/cmd/compono/internal/target"
	"github.com/compono-go/compono/internal/output/report"
)

const (
	// logInterval keeps a CI job from looking stuck, and its log short.
	logInterval = 30 * time.Second
	// liveWidth keeps the live line on one row, the only one that eraseLine clears.
	liveWidth = 79
	eraseLine = "\r\x1b[K"
)

// Progress tells what a campaign is doing.
type Progress struct {
	Out io.Writer
	// Live redraws the fuzzer's status in place, for a terminal.
	Live bool

	lastBuilt *target.Package
	lastLine  time.Time
}

func (p *Progress) building(pkg *target.Package) {
	if pkg != p.lastBuilt {
		p.lastBuilt = pkg
		p.line("building " + pkg.ImportPath)
	}
}

func (p *Progress) starting(t target.Target, length string) {
	p.line(fmt.Sprintf("fuzzing %s for %s", t, length))
}

func (p *Progress) status(text string) {
	if text = "    " + text; p.Live {
		fmt.Fprint(p.Out, eraseLine+report.Prefix(text, liveWidth))
	} else if time.Since(p.lastLine) >= logInterval {
		p.line(text)
	}
}

func (p *Progress) finished(r Result) {
	p.line(fmt.Sprintf("    %s: %.1fs, %s, %s", r.Status, r.Seconds, report.Count(int(r.Execs), "exec"), report.Count(int(r.New), "new input")))
}

func (p *Progress) line(text string) {
	if p.Live {
		text = eraseLine + text
	}
	fmt.Fprintln(p.Out, text)
	p.lastLine = time.Now()
}
