package trial

import "testing"

// A run's progress is the number of the step that is under way, from 1, above these
// flags. They share a word because each atomic write is a good part of a step's cost.
const (
	actionRunning = 1 << iota
	actionSkipped
	stepShift = iota
)

// skip is the panic that ends an action. runtime.Goexit would take the body with it.
type skip struct{}

func (skip) Error() string {
	return "t.Skip was called by a generator or on another goroutine, and not by the action itself"
}

// StartMachine returns the function to call when that machine ends. Until then an action
// around the machine is set aside, so a Skip in its invariant discards the case.
func (t *T) StartMachine() (end func()) {
	outer := t.progress.And(^uint32(actionRunning | actionSkipped))
	return func() { t.progress.Store(outer) }
}

func (t *T) step() int { return int(t.progress.Load() >> stepShift) }

// InStep reports whether a step of a machine is under way.
func (t *T) InStep() bool { return t.step() != 0 }

// Action calls fn(tb) as the action of a step, and reports whether it skipped. What the
// body logs from now on is filed under that step, but what a skipped action logged is forgotten.
func (t *T) Action(step int, fn func(testing.TB), tb testing.TB) (skipped bool) {
	t.progress.Store(uint32(step)<<stepShift | actionRunning)
	defer func() {
		if skipped = t.progress.Swap(uint32(step)<<stepShift)&actionSkipped != 0; !skipped {
			return
		}
		if cause := recover(); cause != nil && cause != (skip{}) {
			panic(cause) // from a deferred call of the action's
		}
		rec := t.lock()
		defer t.mu.Unlock()
		for len(rec.entries) > 0 && rec.entries[len(rec.entries)-1].step >= step {
			rec.entries = rec.entries[:len(rec.entries)-1]
		}
	}()
	fn(tb)
	return false
}

// skipAction ends the action that is running, if one is.
func (t *T) skipAction() {
	if t.progress.Load()&actionRunning != 0 {
		t.progress.Or(actionSkipped)
		panic(skip{})
	}
}
