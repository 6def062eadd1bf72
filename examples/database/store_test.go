package database

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

var words = compose.Matching(`[a-z]+`)

// agreesWithModel runs random steps on a store, and on a map that says what it should hold.
func agreesWithModel(t testing.TB, store *Store) {
	notes := map[int64][]string{}
	someUser := func(t testing.TB) int64 {
		if len(notes) == 0 {
			t.Skip()
		}
		return fuzz.Draw(t, compose.Pick(slices.Sorted(maps.Keys(notes))), "user")
	}
	fuzz.Machine{
		Actions: map[string]func(testing.TB){
			"addUser": func(t testing.TB) {
				id, err := store.AddUser(fuzz.Draw(t, words, "name"))
				require.NoError(t, err)
				t.Log("got the id", id)
				notes[id] = nil
			},
			"addNote": func(t testing.TB) {
				id, text := someUser(t), fuzz.Draw(t, words, "text")
				require.NoError(t, store.AddNote(id, text))
				notes[id] = append(notes[id], text)
			},
			"deleteUser": func(t testing.TB) {
				id := someUser(t)
				require.NoError(t, store.DeleteUser(id))
				delete(notes, id)
			},
		},
		Invariant: func(t testing.TB) {
			for id, want := range notes {
				got, err := store.Notes(id)
				require.NoError(t, err)
				if !slices.Equal(got, want) {
					t.Fatalf("user %d has the notes %q, want %q", id, got, want)
				}
			}
		},
	}.Run(t)
}

func open(t testing.TB) *Store {
	store, err := Open()
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, store.Close()) })
	return store
}

func TestStore(t *testing.T) {
	report := expectFailure(t, func(t testing.TB) {
		fuzz.Property(t, func(t testing.TB) { agreesWithModel(t, open(t)) }, fuzz.Seed(1))
	})
	require.Regexp(t, `user 1 has the notes \["a"\], want \[\](?s:.*)Steps:
\s+1\. addUser\(name: "a"\)
.*got the id 1
\s+2\. addNote\(user: 1, text: "a"\)
\s+3\. deleteUser\(user: 1\)
\s+4\. addUser\(name: "a"\)
.*got the id 1
`, report)
}

func TestStoreOnceFixed(t *testing.T) {
	fuzz.Property(t, func(t testing.TB) {
		store := open(t)
		_, err := store.Exec(`CREATE TRIGGER tidy AFTER DELETE ON users BEGIN DELETE FROM notes WHERE user = old.id; END`)
		require.NoError(t, err)
		agreesWithModel(t, store)
	}, fuzz.Seed(1))
}
