package cli

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"text/tabwriter"
)

var listCommand = command{
	name:      "list",
	arguments: "[-run regexp] [-json] [packages]",
	summary:   "list fuzz targets, with their counts of saved and cached inputs",
	help: `List prints each fuzz target with the number of its saved inputs, in testdata/fuzz,
and of its cached ones, which go test -fuzz keeps in the build cache. It builds
nothing. A file in testdata/fuzz that go test would refuse is an error.`,
	declare: declareList,
}

type listing struct {
	Package, Target    string
	Saved, Cached      int
	SavedDir, CacheDir string
}

func declareList(flags *flag.FlagSet) action {
	selected := selectMany(flags)
	asJSON := flags.Bool("json", false, "print a line of JSON for each target, with its folders")
	return func(ctx context.Context, c *console, patterns []string) error {
		targets, err := selected.many(ctx, c, patterns)
		if err != nil {
			c.note("%v", err) // finding no targets is not a failure of list
		}
		table := newTable(c)
		for i, t := range targets {
			saved, err := t.Saved()
			c.fail(err)
			cached, err := t.CountCached()
			c.fail(err)
			if *asJSON {
				savedDir, err := filepath.Abs(t.SavedDir())
				c.fail(err)
				c.printJSON(listing{t.Package.ImportPath, t.Name, len(saved), cached, savedDir, t.CacheDir()})
				continue
			}
			if i == 0 {
				fmt.Fprintln(table, "PACKAGE\tTARGET\tSAVED\tCACHED")
			}
			fmt.Fprintf(table, "%s\t%s\t%d\t%d\n", t.Package.ImportPath, t.Name, len(saved), cached)
		}
		return table.Flush()
	}
}

func newTable(c *console) *tabwriter.Writer {
	return tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
}
