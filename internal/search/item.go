package search

import (
	"strconv"

	"github.com/compono-go/compono/seed"
)

func item(root seed.Seed, i int) seed.Seed {
	return root.ForkKey("CreateMany").ForkKey(strconv.Itoa(i))
}
