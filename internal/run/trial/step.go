package trial

import "testing"

// What the innermost action of a machine has done.
const (
	noAction = iota
	actionRunning
	actionSkipped
)

// skip is the panic that ends an action. runtime.Goexit would take the body with it.
type skip struct{}

func (skip) Error() string { return "t.Skip was called on another goroutine than its action's" }

// SetStep files what the body logs from now on under a step, or under none for 0. It
// returns the step that was set before.
func (t *T) SetStep(number int) (before int) { return int(t.step.Swap(int32(number))) }

// Action calls fn as an action of a machine, and reports whether it skipped. What a
// skipped action logged is forgotten.
func (t *T) Action(fn func(testing.TB)) (skipped bool) {
	outer := t.action.Swap(actionRunning)
	defer func() {
		if skipped = t.action.Swap(outer) == actionSkipped; !skipped {
			return
		}
		if cause := recover(); cause != nil && cause != (skip{}) {
			panic(cause) // from a deferred call of the action's
		}
		step := int(t.step.Load())
		rec := t.lock()
		defer t.mu.Unlock()
		for len(rec.entries) > 0 && rec.entries[len(rec.entries)-1].step >= step {
			rec.entries = rec.entries[:len(rec.entries)-1]
		}
	}()
	fn(t)
	return false
}

// skipAction ends the action that is running, if one is.
func (t *T) skipAction() {
	if t.action.Load() != noAction {
		t.action.Store(actionSkipped)
		panic(skip{})
	}
}
