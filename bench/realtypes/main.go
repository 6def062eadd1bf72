// Command realtypes measures how well Compono composes the types of real
// programs, and what a Kubernetes Pod costs beside randfill and rapid.
//
//	go run ./realtypes
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"strconv"

	"github.com/compono-go/compono/seed"
)

func main() {
	count := flag.Int("n", 1000, "values of each type")
	root := flag.Uint64("seed", 1, "the seed of the values")
	flag.Parse()
	if err := errors.Join(printScores(seed.Seed(*root), *count), printCosts(*count)); err != nil {
		log.Fatal(err)
	}
}

func printScores(root seed.Seed, count int) (failures error) {
	fmt.Printf("| Type | Rules | Valid of %d | Distinct | Replayed from Capture |\n|---|--:|--:|--:|--:|\n", count)
	for _, r := range rows() {
		s, replayed := r.measure(root, count, count), "has a constructor"
		if s.replayed >= 0 {
			replayed = strconv.Itoa(s.replayed)
		}
		fmt.Printf("| %s | %d | %d | %d | %s |\n", s.name, s.rules, s.valid, s.distinct, replayed)
		if s.err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", s.name, s.err))
		}
	}
	return failures
}

func printCosts(count int) error {
	fmt.Println("\n| One Pod | ms | kB allocated | kB as JSON |\n|---|--:|--:|--:|")
	for _, m := range []maker{componoMaker(), randfillMaker(), rapidMaker()} {
		c, err := m.measure(count)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		fmt.Printf("| %s | %.2f | %d | %d |\n", m.name, c.time.Seconds()*1000, c.allocated/1000, c.json/1000)
	}
	return nil
}
