package recipe

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
)

// Stale is the error for a pin that does not fit the type or the rules of today.
type Stale struct {
	// Path is that of the pin. It is "" for the root.
	Path string
	// Cause says what is wrong, and which edit is likely to have led to it.
	Cause string
	// Remedy says how to mend the recipe.
	Remedy string
}

func (s *Stale) Error() string {
	return "stale pin at " + cmp.Or(s.Path, "the root") + ": " + s.Cause + "; " + s.Remedy
}

const editOrDelete = "edit the pin, or delete it"

// stale returns the error for the current path, extended by below.
func (p *Replayer) stale(cause, remedy string, below ...choice.Step) *Stale {
	steps := make([]choice.Step, 0, len(p.frames)+len(below))
	for _, f := range p.frames {
		steps = append(steps, f.step)
	}
	return &Stale{Path: PathString(append(steps, below...)), Cause: cause, Remedy: remedy}
}

// retyped explains a pin of another kind than the domain.
func (p *Replayer) retyped(pin choice.Value, d *choice.Domain) *Stale {
	remedy := editOrDelete
	switch {
	case d.Kind == choice.Text && pin.Kind != choice.Nil && pin.Kind < choice.Text:
		remedy = "write ~" + spell(pin) + " if you mean that string, or delete the pin"
	case d.Kind == choice.Bytes && pin.Kind == choice.Text:
		remedy = "write " + spell(choice.Value{Kind: choice.Bytes, Text: pin.Text}) + ", or delete the pin"
	case d.Kind == choice.Instant:
		remedy = "write a date in UTC such as 2006-01-02T15:04:05Z, or delete the pin"
	case d.Kind == choice.Variant:
		remedy = "begin the value with " + spell(d.Variant(0)) + ": or another variant, or delete the pin"
	}
	return p.stale(retypedCause(pin, d.Kind.String()), remedy)
}

func retypedCause(pin choice.Value, now string) string {
	if pin.Kind == choice.Nil {
		return "the pin is nil, but the value is " + now + " (was it retyped?)"
	}
	return fmt.Sprintf("the pin %s is %s, but the value is %s (was it retyped?)", spell(pin), pin.Kind, now)
}

// refused explains a pin of the right kind that the domain does not allow.
func (p *Replayer) refused(pin choice.Value, d *choice.Domain) *Stale {
	if pin.Kind == choice.Variant {
		return p.lostVariant(pin, d)
	}
	if pin.Kind == choice.Float && d.Width == 32 {
		if near := choice.FloatValue(choice.Widen(choice.Narrow(pin.Float()))); !math.IsInf(near.Float(), 0) && d.Allows(near) {
			return p.stale("a float32 cannot hold "+spell(pin)+" exactly (was it retyped from float64?)",
				"write "+spell(near)+", or delete the pin")
		}
	}
	if d.Position {
		return p.stale(fmt.Sprintf("the pin picks the item at position %s, but the last is now at %d", spell(pin), d.Max), editOrDelete)
	}
	what := spell(pin)
	if pin.Kind == choice.Length {
		what = fmt.Sprint("a length of ", pin.Bits)
	}
	return p.stale("the type or a rule now rejects "+what+": it allows "+allowed(pin, d), editOrDelete)
}

// allowed describes the part of a domain that a refused pin is outside of.
func allowed(pin choice.Value, d *choice.Domain) string {
	size := uint64(len(pin.Text))
	switch {
	case pin.Kind == choice.Nil:
		return "no nil"
	case d.Options != nil:
		return "only " + list(d.Options, spell)
	case d.Kind == choice.Float && pin.Kind != choice.Float && exactFloat(pin) == pin:
		return "only floats, and none is exactly that"
	case d.Kind == choice.Length:
		return span(d)
	case d.Kind != choice.Text && d.Kind != choice.Bytes:
		return spell(choice.Value{Kind: d.Kind, Bits: d.Min}) + " to " + spell(choice.Value{Kind: d.Kind, Bits: d.Max})
	case d.Language != nil && d.Min <= size && size <= d.Max:
		return "only " + d.Language.String()
	default:
		return span(d) + " bytes"
	}
}

func span(d *choice.Domain) string {
	switch d.Max {
	case d.Min:
		return fmt.Sprint("exactly ", d.Min)
	case choice.MaxLength:
		return fmt.Sprint("at least ", d.Min)
	default:
		return fmt.Sprint(d.Min, " to ", d.Max)
	}
}

// lostVariant explains the pin of a variant or an action that no longer exists.
func (p *Replayer) lostVariant(pin choice.Value, d *choice.Domain) *Stale {
	if positional.MatchString(pin.Text) && positional.MatchString(d.Variants[0].Name) && !d.Operations {
		_, count, _ := strings.Cut(pin.Text, "/")
		return p.stale(fmt.Sprintf("the pin %s picks one of %s alternatives, but there are now %d (was one added or removed?)",
			spell(pin), count, len(d.Variants)),
			fmt.Sprintf("write @i/%d for the one that you mean, counting from 0, or delete the pin", len(d.Variants)))
	}
	names := make([]string, len(d.Variants))
	for i, v := range d.Variants {
		names[i] = v.Name
	}
	edit := "was it removed or renamed?"
	if name, ok := Closest(pin.Text, names); ok {
		edit = "was it renamed to " + spellVariant(name) + "?"
	}
	if d.Operations {
		return p.stale("the machine has no action "+spell(pin)+" ("+edit+")", "write "+list(names, spellVariant)+", or delete the case")
	}
	return p.stale("there is no variant "+spell(pin)+" ("+edit+")", "write "+list(names, spellVariant)+", or delete the pin")
}

// positional matches the name of a variant that is known only by its index and the count.
var positional = regexp.MustCompile(`^\d+/\d+$`)

func spellVariant(name string) string { return spell(choice.Value{Kind: choice.Variant, Text: name}) }

// unnamedVariant explains pins below a variant that the recipe does not name.
func (p *Replayer) unnamedVariant(d *choice.Domain) *Stale {
	names := list(d.Variants, func(a choice.Alternative) string { return spellVariant(a.Name) })
	if d.Operations {
		return p.stale("the recipe pins the draws of a step without naming its action", "pin the step itself to "+names)
	}
	return p.stale("the value has variants, and the recipe edits one without naming it (was it retyped?)",
		"pin the value itself to "+names+", or delete its pins")
}

// list joins the first few items with commas and an "or".
func list[T any](items []T, show func(T) string) string {
	const most = 6
	var shown []string
	for _, item := range items[:min(len(items), most)] {
		shown = append(shown, show(item))
	}
	if len(items) > most {
		shown = append(shown, fmt.Sprint(len(items)-most, " more"))
	}
	if last := len(shown) - 1; last > 0 {
		return strings.Join(shown[:last], ", ") + " or " + shown[last]
	}
	return strings.Join(shown, "")
}
