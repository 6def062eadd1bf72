// Package fuzz tests a property on composed values. A case that fails is shrunk,
// and its report names the fields that matter and gives one line that replays it.
//
// [Check] runs in an ordinary test. [Run] makes a fuzz target, which behaves like
// Check under go test and is guided by coverage under go test -fuzz. [Add] seeds a
// target that you already have, and [LibFuzzer] makes one for libFuzzer.
//
// A body can also [Draw] values as it goes, and run a [Machine] against a system that has
// state. [Property] is for a body that needs nothing else. [Label], [Cover] and [Target]
// tell the search what a case has reached.
//
// A body should give the same verdict whenever it gets the same values. A failure that
// comes and goes is still shrunk, by repeating each case. One that spoils later cases is not.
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
//   - COMPONO_CASES is the number of cases that must pass, or a factor such as 10x.
//   - COMPONO_TIME, such as 30s, is [For] for every property.
//   - COMPONO_SHOW prints that many passing cases, with their logs.
//   - COMPONO_OBSERVE names a file that gets a line of JSON for each case.
//   - COMPONO_SAVE=0 keeps failing cases from being saved.
package fuzz
