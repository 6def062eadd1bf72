package runner

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/host/gotest"
	"github.com/compono-go/compono/internal/host/subprocess"
)

func TestDeathKeepsTheUsersFrames(t *testing.T) {
	const frame = "shop.descend(0x1?)\n\t/src/shop.go:4 +0x30 fp=0x10 sp=0x8 pc=0x4\n"
	ours := "  github.com/compono-go/compono/internal/run/trial.(*T).guard()\n      " + gotest.ModuleDir + "internal/run/trial/runner.go:170 +0xc2\n"
	for _, c := range []struct{ output, place, text string }{
		{"", "exit status 2", ""},
		{"last words\n", "exit status 2", "\nlast words"},
		{
			"noise\npanic: at 17\n\ngoroutine 5 [running]:\n" + frame + "\ngoroutine 1 [select]:\nmain.main()\n\t/src/main.go:1\n",
			"/src/shop.go:4", "\npanic: at 17\nshop.descend\n\t/src/shop.go:4",
		},
		{
			overflowLine + "\n\nruntime stack:\nruntime.throw()\n\t/go/panic.go:1\n\ngoroutine 5 [running]:\n" + frame + "...9 frames elided...\n" + frame,
			overflowLine, "\n" + overflowLine + "\nshop.descend\n\t/src/shop.go:4",
		},
		{
			"=====\n" + raceLine + "\nRead by goroutine 2:\n  shop.Add()\n      /src/shop.go:9 +0x4d\n" + ours,
			raceLine, "\n" + raceLine + "\nRead by goroutine 2:\nshop.Add\n\t/src/shop.go:9",
		},
	} {
		o := deathOutcome(&subprocess.Death{Status: "exit status 2", Output: c.output})
		require.Equal(t, c.place, o.Place)
		require.Equal(t, "the process ended with exit status 2"+c.text, o.Cause)
	}
}
