package cli

import (
	"context"
	"flag"

	"github.com/compono-go/compono/cmd/compono/internal/exchange"
	"github.com/compono-go/compono/internal/output/report"
)

var importCommand = command{
	name:      "import",
	arguments: "[-cache] [-pkg pattern] TARGET FILE|FOLDER|ZIP|RECIPE...",
	summary:   "turn libFuzzer's raw files into Go corpus files",
	help: `Import saves raw inputs, such as a crash file of libFuzzer or OSS-Fuzz, in the
target's folder under testdata/fuzz, and prints the path of each new file. TARGET is
a name such as FuzzParse. It must take one []byte or one string, or call fuzz.Run.
For fuzz.Run, an input of fuzz.LibFuzzer becomes a pinned recipe. The .summary files
of ClusterFuzzLite are logs, and are passed over.

Import a whole corpus with -cache, and let compono keep choose from it.`,
	declare: declareImport,
}

func declareImport(flags *flag.FlagSet) action {
	selected := selectOne(flags)
	toCache := flags.Bool("cache", false, "write to the fuzzer's cache instead of testdata/fuzz")
	return func(ctx context.Context, c *console, args []string) error {
		if len(args) < 2 {
			return usageError("want a target and something to import")
		}
		t, builder, err := selected.oneToBuild(ctx, args[0])
		if err != nil {
			return err
		}
		defer builder.Close()
		written, err := exchange.Import(ctx, builder, t, args[1:], *toCache)
		if *toCache && len(written) > 0 {
			c.printf("%s: cached %s\n", t, report.Count(len(written), "input"))
			return err
		}
		for _, path := range written {
			c.printf("%s\n", path)
		}
		return err
	}
}

var exportCommand = command{
	name:      "export",
	arguments: "[-pkg pattern] TARGET FOLDER|ZIP",
	summary:   "turn a target's corpus into raw files for libFuzzer",
	help: `Export writes the saved and cached inputs of a target as raw files, into a folder or,
for a name that ends in .zip, into the archive that OSS-Fuzz takes as a seed corpus.
TARGET is a name such as FuzzParse. It must take one []byte or one string, or call
fuzz.Run. For fuzz.Run, the files are inputs for fuzz.LibFuzzer with the same generator.`,
	declare: declareExport,
}

func declareExport(flags *flag.FlagSet) action {
	selected := selectOne(flags)
	return func(ctx context.Context, c *console, args []string) error {
		if len(args) != 2 {
			return usageError("want a target and one place to write to")
		}
		t, builder, err := selected.oneToBuild(ctx, args[0])
		if err != nil {
			return err
		}
		defer builder.Close()
		written, unusable, err := exchange.Export(ctx, builder, t, args[1])
		if err != nil {
			return err
		}
		if unusable > 0 {
			c.note("left out %s, damaged or no longer fitting", report.Count(unusable, "cached input"))
		}
		c.printf("%s: wrote %s to %s\n", t, report.Count(written, "input"), args[1])
		return nil
	}
}
