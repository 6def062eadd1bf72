package cli

import (
	"context"
	"flag"

	"github.com/compono-go/compono/cmd/compono/internal/keep"
	"github.com/compono-go/compono/internal/output/report"
)

var keepCommand = command{
	name:      "keep",
	arguments: "[-n] [-run regexp] [-json] [packages]",
	summary:   "save a small set of cached inputs that keeps their coverage",
	help: `Keep copies inputs from the build cache into testdata/fuzz, where every go test runs
them: a small set that covers each statement that the cache covers and the saved
inputs do not. For a fuzz.Run target it saves pinned recipes, and also rewrites raw
inputs that lie in testdata/fuzz as pinned recipes. It deletes nothing.

If cached inputs fail, keep saves the smallest one and prints its report.`,
	declare: declareKeep,
}

func declareKeep(flags *flag.FlagSet) action {
	selected := selectMany(flags)
	dryRun := flags.Bool("n", false, "print what would be written, and write nothing")
	asJSON := flags.Bool("json", false, "print a line of JSON for each target")
	coverPkg := flags.String("coverpkg", "", "count the statements in these comma-separated `patterns` (default: the target's module)")
	return func(ctx context.Context, c *console, patterns []string) error {
		targets, err := selected.many(ctx, c, patterns)
		if len(targets) == 0 {
			return err
		}
		builder, err := selected.builder()
		if err != nil {
			return err
		}
		defer builder.Close()
		for _, t := range targets {
			plan, err := keep.Make(ctx, builder, t, *coverPkg)
			if err == nil && !*dryRun {
				err = plan.Apply()
			}
			if c.fail(err); err != nil {
				continue
			}
			c.found = c.found || plan.Failing > 0
			if *asJSON {
				c.printJSON(plan)
			} else {
				printPlan(c, plan, *dryRun)
			}
		}
		return nil
	}
}

func printPlan(c *console, p *keep.Plan, dryRun bool) {
	kept, pinned, added := "kept", "pinned", "added"
	if dryRun {
		kept, pinned, added = "would keep", "would pin", "would add"
	}
	c.printf("%s.%s: ", p.Package, p.Target)
	if p.Cached == 0 {
		c.printf("no cached inputs\n")
	} else {
		c.printf("%s %d of %s", kept, len(p.Add), report.Count(p.Cached, "cached input"))
		if p.Unusable > 0 {
			c.printf(" (%d damaged or no longer fitting)", p.Unusable)
		}
		if p.Skipped > 0 {
			c.printf(" (%d skipped by the body)", p.Skipped)
		}
		if p.After > 0 {
			c.printf("; statements covered: %d, was %d", p.After, p.Before)
		}
		c.printf("\n")
	}
	for _, file := range p.Pin {
		c.printf("    %s %s\n", pinned, file.Path)
	}
	for _, file := range p.Add {
		c.printf("    %s %s\n", added, file.Path)
	}
	if p.Failing > 0 {
		c.printf("%s failed; the smallest is %s:\n%s\n", report.Count(p.Failing, "cached input"), p.Failure, p.Report)
	}
}
