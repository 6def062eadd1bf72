package cli

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/compono-go/compono/cmd/compono/internal/show"
)

var showCommand = command{
	name:      "show",
	arguments: "[-json] FILE|FOLDER|RECIPE...",
	summary:   "print corpus files and recipes readably",
	help: `Show prints the arguments in a corpus file, one to a line. It prints a recipe, in a
file or given as an argument, as its seed and the value at each of its paths.
A folder stands for the files in it and below it.`,
	declare: declareShow,
}

func declareShow(flags *flag.FlagSet) action {
	asJSON := flags.Bool("json", false, "print a line of JSON for each input")
	return func(ctx context.Context, c *console, sources []string) error {
		if len(sources) == 0 {
			return usageError("nothing to show")
		}
		for _, source := range expandFolders(c, sources) {
			switch in, err := show.Read(source); {
			case ctx.Err() != nil:
				return nil
			case err != nil:
				c.fail(err)
			case *asJSON:
				c.printJSON(in)
			default:
				c.printf("%s", in)
			}
		}
		return nil
	}
}

func expandFolders(c *console, sources []string) []string {
	var files []string
	for _, source := range sources {
		if info, err := os.Stat(source); err != nil || !info.IsDir() {
			files = append(files, source) // a recipe, or else reading it gives the cause
			continue
		}
		before := len(files)
		c.fail(fs.WalkDir(os.DirFS(source), ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return fmt.Errorf("%s: %w", source, err)
			}
			if !entry.IsDir() {
				files = append(files, filepath.Join(source, path))
			}
			return nil
		}))
		if len(files) == before {
			c.fail(fmt.Errorf("%s holds no files", source))
		}
	}
	return files
}
