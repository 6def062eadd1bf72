// Package stateful shows model-based testing: a test runs random steps on a cache
// or a lease, and compares it with a simple model after each one.
//
// Both have a bug on purpose. See the reports that they lead to with
//
//	go test ./examples/stateful -v
package stateful

import "slices"

// Cache keeps the entries that were used most recently.
type Cache struct {
	capacity int
	values   map[string]int
	recent   []string // the least recently used first
}

// NewCache returns an empty cache that holds at most capacity entries.
func NewCache(capacity int) *Cache {
	return &Cache{capacity: capacity, values: map[string]int{}}
}

// Put stores a value. If the cache is full, it evicts the least recently used entry.
func (c *Cache) Put(key string, value int) {
	c.values[key] = value
	c.touch(key)
	if len(c.recent) > c.capacity {
		delete(c.values, c.recent[0])
		c.recent = c.recent[1:]
	}
}

// Get returns the value of a key, and whether the cache holds it.
func (c *Cache) Get(key string) (int, bool) {
	value, ok := c.values[key]
	if ok {
		c.touch(key)
	}
	return value, ok
}

// Delete removes a key. The bug: the key still takes up room in c.recent.
func (c *Cache) Delete(key string) { delete(c.values, key) }

func (c *Cache) touch(key string) {
	c.recent = append(slices.DeleteFunc(c.recent, func(k string) bool { return k == key }), key)
}
