// Package fuzz tests a property on composed values. A case that fails is shrunk,
// and its report names the fields that matter and gives one line that replays it.
//
// [Check] runs in an ordinary test. [Run] makes a fuzz target, which behaves like
// Check under go test and is guided by coverage under go test -fuzz. [Add] seeds a
// target that you already have, and [LibFuzzer] makes one for libFuzzer.
//
// A body must give the same verdict whenever it gets the same value, or its
// failure is reported as flaky and is not shrunk.
//
// # Saved cases
//
// A failing case is saved as a recipe in testdata/fuzz/<test name>, and runs before
// all others from then on. Commit the file to keep it as a regression test. If a
// change to the type makes the recipe stale, the test fails and says what to edit.
//
// # Environment
//
// These variables win over any [Option]:
//
//   - COMPONO_SEED is a seed, whose own value then runs first, or a recipe, which
//     then is the only case that runs.
//   - COMPONO_CASES is the number of fresh cases that must pass.
//   - COMPONO_SAVE=0 keeps failing cases from being saved.
package fuzz
