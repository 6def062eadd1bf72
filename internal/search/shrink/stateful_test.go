package shrink_test

import (
	"crypto/rand"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

// catcher keeps the failure of a property, and its report, from the real test.
type catcher struct {
	testing.TB
	report strings.Builder
}

func (c *catcher) Errorf(format string, args ...any) { fmt.Fprintf(&c.report, format+"\n", args...) }
func (c *catcher) Output() io.Writer                 { return &c.report }
func (c *catcher) Logf(string, ...any)               {}
func (c *catcher) FailNow()                          {}

var (
	stepLine = regexp.MustCompile(`(?m)^\s+\d+\. (\w+)`)
	replay   = regexp.MustCompile(`COMPONO_SEED='v1:\d+(.*?)'`)
)

// reports runs a body that draws on each seed, and checks each report.
func reports(t *testing.T, name string, isRight func(report string) bool, body func(testing.TB), opts ...fuzz.Option) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		t.Setenv("COMPONO_SAVE", "0")
		runs, missed := 0, 0
		for root := range *seeds {
			t.Run("", func(t *testing.T) {
				caught := &catcher{TB: t}
				fuzz.Property(caught, func(t testing.TB) {
					runs++
					body(t)
				}, append(opts, fuzz.Seed(seed.Seed(root+1)), fuzz.Cases(5000))...)
				if report := caught.report.String(); !isRight(report) {
					missed++
					t.Errorf("seed %d ends at %s in:\n%s", root+1, replay.FindString(report), report)
				}
			})
		}
		t.Logf("%s: %d missed, %d runs on average", t.Name(), missed, runs / *seeds)
	})
}

func inSteps(want int) func(string) bool {
	return func(report string) bool { return len(stepLine.FindAllString(report, -1)) == want }
}

func hasLines(want ...string) func(string) bool {
	return func(report string) bool {
		return !slices.ContainsFunc(want, func(line string) bool { return !strings.Contains(report, line+"\n") })
	}
}

type actions = map[string]func(testing.TB)

func pick[T any](t testing.TB, items []T, name string) T {
	if len(items) == 0 {
		t.Skip()
	}
	return fuzz.Draw(t, compose.Pick(items), name)
}

func without[T comparable](items []T, item T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(other T) bool { return other == item })
}

// store tests records with random ids. bug sees each use of a record, with the names
// of the earlier actions on it.
func store(bug func(action string, history []string) bool) func(testing.TB) {
	return func(t testing.TB) {
		var ids []string
		history := map[string][]string{}
		use := func(action string) func(testing.TB) {
			return func(t testing.TB) {
				id := pick(t, ids, "id")
				if bug(action, history[id]) {
					t.Fatal("wrong")
				}
				if history[id] = append(history[id], action); action == "delete" {
					ids = without(ids, id)
				}
			}
		}
		fuzz.Machine{Actions: actions{
			"create": func(t testing.TB) {
				fuzz.Draw(t, compose.Of[string](), "name")
				ids = append(ids, rand.Text())
			},
			"delete": use("delete"), "get": use("get"), "lock": use("lock"), "update": use("update"),
		}}.Run(t)
	}
}

func TestRandomIDs(t *testing.T) {
	reports(t, "one record", inSteps(5), store(func(action string, history []string) bool {
		return action == "get" && strings.Contains(strings.Join(history, " "), "update lock update")
	}))
	reports(t, "a slot is reused", inSteps(5), func(t testing.TB) {
		// A new record takes the slot of a deleted one, and spoils the record after it.
		var ids, slots []string
		spoiled := map[string]bool{}
		fuzz.Machine{Actions: actions{
			"create": func(testing.TB) {
				id := rand.Text()
				ids = append(ids, id)
				if free := slices.Index(slots, ""); free < 0 {
					slots = append(slots, id)
				} else if slots[free] = id; free+1 < len(slots) {
					spoiled[slots[free+1]] = true
				}
			},
			"delete": func(t testing.TB) {
				id := pick(t, ids, "id")
				ids, slots[slices.Index(slots, id)] = without(ids, id), ""
			},
			"get": func(t testing.TB) {
				if spoiled[pick(t, ids, "id")] {
					t.Fatal("spoiled")
				}
			},
		}}.Run(t)
	})
	reports(t, "a cycle of three", inSteps(6), func(t testing.TB) {
		var ids []string
		next := map[string]string{}
		fuzz.Machine{Actions: actions{
			"create": func(testing.TB) { ids = append(ids, rand.Text()) },
			"delete": func(t testing.TB) {
				id := pick(t, ids, "id")
				ids = without(ids, id)
				delete(next, id)
			},
			"link": func(t testing.TB) {
				from, to := pick(t, ids, "from"), pick(t, ids, "to")
				if next[from] = to; from != to && next[next[to]] == from {
					t.Fatal("a cycle")
				}
			},
		}}.Run(t)
	})
	reports(t, "two kinds of id", inSteps(7), func(t testing.TB) {
		// A document that has had two owners is not deleted with the first of them.
		var users, documents []string
		owners := map[string][]string{}
		fuzz.Machine{Actions: actions{
			"addUser":     func(testing.TB) { users = append(users, rand.Text()) },
			"addDocument": func(testing.TB) { documents = append(documents, rand.Text()) },
			"give": func(t testing.TB) {
				document := pick(t, documents, "document")
				owners[document] = append(owners[document], pick(t, users, "user"))
			},
			"removeUser": func(t testing.TB) { users = without(users, pick(t, users, "user")) },
			"read": func(t testing.TB) {
				had := owners[pick(t, documents, "document")]
				if n := len(had); n >= 2 && !slices.Contains(users, had[n-2]) && slices.Contains(users, had[n-1]) {
					t.Fatal("lost")
				}
			},
		}}.Run(t)
	})
}

// The store starts with many records, so no pass can take an index for the number of a step.
func TestPicksStayOnTheirItems(t *testing.T) {
	for name, among := range map[string]func([]*string) *compose.Gen[*string]{
		"Pick":  compose.Pick[*string],
		"OneOf": func(records []*string) *compose.Gen[*string] { return compose.OneOf(records...) },
	} {
		reports(t, name, inSteps(3), func(t testing.TB) {
			records := make([]*string, 20)
			for i := range records {
				records[i] = new(string)
			}
			*records[15] = "admin"
			fuzz.Machine{Actions: actions{
				"create": func(t testing.TB) {
					role := fuzz.Draw(t, compose.OneOf("user", "staff", "guest"), "role")
					records = append(records, &role)
				},
				"link": func(t testing.TB) {
					from, to := fuzz.Draw(t, among(records), "from"), fuzz.Draw(t, among(records), "to")
					if *from == "admin" && *to == "guest" && *records[len(records)-1] == "staff" {
						t.Fatal("allowed")
					}
				},
			}}.Run(t)
		})
	}
}

func TestCapacityBeforeTheSteps(t *testing.T) {
	reports(t, "the first eviction after a hit", inSteps(5), func(t testing.TB) {
		capacity := fuzz.Draw(t, compose.Range(3, 12), "capacity")
		var keys []string
		hit := map[string]bool{}
		fuzz.Machine{Actions: actions{
			"put": func(t testing.TB) {
				if keys = append(keys, rand.Text()); len(keys) > capacity {
					if hit[keys[0]] {
						t.Fatal("evicted a key in use")
					}
					keys = keys[1:]
				}
			},
			"get":    func(t testing.TB) { hit[pick(t, keys, "key")] = true },
			"remove": func(t testing.TB) { keys = without(keys, pick(t, keys, "key")) },
		}}.Run(t)
	})
	reports(t, "full after it has wrapped", inSteps(6), func(t testing.TB) {
		capacity, head, size := fuzz.Draw(t, compose.Range(4, 20), "capacity"), 0, 0
		fuzz.Machine{Actions: actions{
			"push": func(t testing.TB) {
				if size == capacity {
					t.Skip()
				}
				if size++; size == capacity && head > 0 {
					t.Fatal("full")
				}
			},
			"pop": func(t testing.TB) {
				if size == 0 {
					t.Skip()
				}
				head, size = (head+1)%capacity, size-1
			},
		}}.Run(t)
	})
}

func TestASimplerActionTakesOverTheDraws(t *testing.T) {
	reports(t, "renamed", hasLines("1. add(key: 700)"), func(t testing.TB) {
		check := func(name string) func(testing.TB) {
			return func(t testing.TB) {
				if fuzz.Draw(t, compose.Range(0, 999), name)/10 == 70 {
					t.Fatal("wrong")
				}
			}
		}
		fuzz.Machine{Actions: actions{"add": check("key"), "set": check("id")}}.Run(t)
	})
}

func TestAmountsInSteps(t *testing.T) {
	reports(t, "a balance over a limit", inSteps(4), func(t testing.TB) {
		var accounts []string
		balance := map[string]int{}
		fuzz.Machine{Actions: actions{
			"open": func(testing.TB) { accounts = append(accounts, rand.Text()) },
			"deposit": func(t testing.TB) {
				account := pick(t, accounts, "account")
				if balance[account] += fuzz.Draw(t, compose.Range(1, 100), "amount"); balance[account] > 250 {
					t.Fatal("over the limit")
				}
			},
			"close": func(t testing.TB) { accounts = without(accounts, pick(t, accounts, "account")) },
		}}.Run(t)
	})
}

func TestTwoOfTheDrawnAccounts(t *testing.T) {
	type account struct {
		Owner   string
		Balance int
	}
	for name, among := range map[string]func([]account) *compose.Gen[account]{
		"Pick":  compose.Pick[account],
		"OneOf": func(accounts []account) *compose.Gen[account] { return compose.OneOf(accounts...) },
	} {
		reports(t, name, hasLines("accounts = []account{{}, {Balance: 1}}"), func(t testing.TB) {
			accounts := fuzz.Draw(t, compose.SliceOf(compose.Of[account](), 1, 10), "accounts")
			if fuzz.Draw(t, among(accounts), "from") != fuzz.Draw(t, among(accounts), "to") {
				t.Fatalf("%d accounts: %v", len(accounts), accounts)
			}
		})
		// The same inside a generator, where a candidate is built before it runs.
		type transfer struct {
			Accounts []account
			From, To account
		}
		reaches(t, name+" in a Func", compose.Func(func(s *compose.Source) transfer {
			accounts := compose.SliceOf(compose.Of[account](), 1, 10).Draw(s, "accounts")
			return transfer{accounts, among(accounts).Draw(s, "from"), among(accounts).Draw(s, "to")}
		}), transfer{[]account{{}, {Balance: 1}}, account{}, account{Balance: 1}}, func(v transfer) bool { return v.From != v.To })
	}
	reports(t, "OneOf names", hasLines(`names = []string{"", "a"}`), func(t testing.TB) {
		names := fuzz.Draw(t, compose.SliceOf(compose.Of[string](), 1, 10), "names")
		if fuzz.Draw(t, compose.OneOf(names...), "from") != fuzz.Draw(t, compose.OneOf(names...), "to") {
			t.Fatalf("names: %q", names)
		}
	})
}

func TestTwoDaysInABubble(t *testing.T) {
	reports(t, "minutes", hasLines("minutes = 2880"), func(t testing.TB) {
		start := time.Now()
		time.Sleep(time.Duration(fuzz.Draw(t, compose.Range(0, 100_000), "minutes")) * time.Minute)
		if time.Since(start) >= 48*time.Hour {
			t.Fatal("expired")
		}
	}, fuzz.Bubble())
}
