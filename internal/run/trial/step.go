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

func (skip) Error() string {
	return "t.Skip was called by a generator or on another goroutine, and not by the action itself"
}

// StartMachine returns the function to call when that machine ends. Until then an action
// around the machine is set aside, so a Skip in its invariant discards the case.
func (t *T) StartMachine() (end func()) {
	step, action := t.step.Load(), t.action.Swap(noAction)
	return func() {
		t.step.Store(step)
		t.action.Store(action)
	}
}

// SetStep files what the body logs from now on under a step, which counts from 1.
func (t *T) SetStep(number int) { t.step.Store(int32(number)) }

// InStep reports whether a step of a machine is under way.
func (t *T) InStep() bool { return t.step.Load() != 0 }

// Action calls fn(tb) as an action of a machine, and reports whether it skipped. What a
// skipped action logged is forgotten.
func (t *T) Action(fn func(testing.TB), tb testing.TB) (skipped bool) {
	t.action.Store(actionRunning)
	defer func() {
		if skipped = t.action.Swap(noAction) == actionSkipped; !skipped {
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
	fn(tb)
	return false
}

// skipAction ends the action that is running, if one is.
func (t *T) skipAction() {
	if t.action.Load() != noAction {
		t.action.Store(actionSkipped)
		panic(skip{})
	}
}
