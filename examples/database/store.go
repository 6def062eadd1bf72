// Package database keeps users and their notes in SQLite. Its test is a state machine
// whose steps use the ids that the database returns.
//
// The store has a bug on purpose. See the report that it leads to with
//
//	go test -C examples/database -v
package database

import (
	"database/sql"

	_ "github.com/ncruces/go-sqlite3/driver" // SQLite without cgo
	_ "github.com/ncruces/go-sqlite3/embed"
)

// The bug: a deleted user's notes stay, for want of a foreign key. That would go
// unseen, but SQLite hands out the highest id again once its row is gone.
const schema = `
	CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
	CREATE TABLE notes (user INTEGER NOT NULL, text TEXT NOT NULL);`

// Store holds users and their notes.
type Store struct{ *sql.DB }

// Open returns an empty store in memory.
func Open() (*Store, error) {
	db, err := sql.Open("sqlite3", ":memory:")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // each connection would have a database of its own
	_, err = db.Exec(schema)
	return &Store{db}, err
}

// AddUser returns the id of a new user.
func (s *Store) AddUser(name string) (id int64, err error) {
	err = s.QueryRow(`INSERT INTO users (name) VALUES (?) RETURNING id`, name).Scan(&id)
	return id, err
}

// DeleteUser deletes a user and their notes.
func (s *Store) DeleteUser(id int64) error {
	_, err := s.Exec(`DELETE FROM users WHERE id = ?`, id)
	return err
}

// AddNote adds to a user's notes.
func (s *Store) AddNote(user int64, text string) error {
	_, err := s.Exec(`INSERT INTO notes (user, text) VALUES (?, ?)`, user, text)
	return err
}

// Notes returns a user's notes, the oldest first.
func (s *Store) Notes(user int64) (notes []string, err error) {
	rows, err := s.Query(`SELECT text FROM notes WHERE user = ? ORDER BY rowid`, user)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // Err reports what matters
	for rows.Next() {
		var text string
		if err := rows.Scan(&text); err != nil {
			return nil, err
		}
		notes = append(notes, text)
	}
	return notes, rows.Err()
}
