package libraries

import (
	"fmt"
	"testing"

	"github.com/Masterminds/semver/v3"
	"github.com/compono-go/compono/compose"
)

// The grammar of semver.org.
const (
	prerelease = `(0|[1-9][0-9]*|[0-9]*[a-zA-Z-][0-9a-zA-Z-]*)`
	build      = `[0-9a-zA-Z-]+`
)

type version struct {
	Major, Minor, Patch uint64
	Prerelease, Build   string
}

var versions = compose.Of[version](
	compose.At[version]("Prerelease", compose.Matching(fmt.Sprintf(`(%s(\.%[1]s)*)?`, prerelease))),
	compose.At[version]("Build", compose.Matching(fmt.Sprintf(`(%s(\.%[1]s)*)?`, build))),
).Filter(func(v version) bool { return withKnownTrouble || len(v.semver().String()) <= semver.MaxVersionLen })

func (v version) semver() *semver.Version {
	return semver.New(v.Major, v.Minor, v.Patch, v.Prerelease, v.Build)
}

func FuzzSemverText(f *testing.F) {
	hunt(f, versions, func(t testing.TB, v version) {
		want := v.semver()
		for _, parse := range []func(string) (*semver.Version, error){semver.StrictNewVersion, semver.NewVersion} {
			if got, err := parse(want.String()); err != nil || got.String() != want.String() {
				t.Errorf("%v reads back as %v, %v", want, got, err)
			}
		}
	})
}

func FuzzSemverExact(f *testing.F) {
	hunt(f, versions, func(t testing.TB, v version) {
		for _, operator := range []string{"=", ">=", "<=", "~", "^"} {
			c, err := semver.NewConstraint(operator + v.semver().String())
			if err != nil {
				t.Fatal(err)
			}
			if !c.Check(v.semver()) {
				t.Fatalf("%v does not satisfy %v", v.semver(), c)
			}
		}
	})
}

func FuzzSemverConstraint(f *testing.F) {
	type check struct {
		Constraint string
		Version    version
	}
	const one = `(|=|!=|>|<|>=|=>|<=|=<|~|~>|\^) ?v?[0-3xX*](\.[0-3xX*]){0,2}(-[a-c0-9])?`
	checks := compose.Of[check](
		compose.At[check]("Constraint", compose.Matching(one+`((, | |,| - | \|\| )`+one+`)*`)),
		compose.Type(versions),
	)
	hunt(f, checks, func(t testing.TB, c check) {
		want, err := semver.NewConstraint(c.Constraint)
		if err != nil {
			t.Skip()
		}
		got, err := semver.NewConstraint(want.String())
		if err != nil {
			t.Fatalf("%q prints as %q: %v", c.Constraint, want, err)
		}
		if v := c.Version.semver(); got.Check(v) != want.Check(v) {
			t.Errorf("%q prints as %q, which differs on %v", c.Constraint, want, v)
		}
	})
}
