package dictionary

import (
	"encoding/json"

	"github.com/compono-go/compono/internal/data/choice"
)

// A jsonWord has its text as bytes, because JSON's strings hold only UTF-8.
type jsonWord struct {
	Kind choice.Kind
	Bits uint64 `json:",omitempty"`
	Text []byte `json:",omitempty"`
}

// MarshalJSON lets the fuzzer's coordinator send its dictionary to the workers.
// They must not read the source themselves: the user may edit it meanwhile, and a
// crasher has to decode in the coordinator as it did in the worker.
func (d *Dictionary) MarshalJSON() ([]byte, error) {
	all := map[string][roles][]jsonWord{}
	for key, words := range d.words {
		var lists [roles][]jsonWord
		for role, list := range words {
			for _, w := range list {
				lists[role] = append(lists[role], jsonWord{w.Kind, w.Bits, []byte(w.Text)})
			}
		}
		all[key] = lists
	}
	return json.Marshal(all)
}

// UnmarshalJSON is the inverse of [Dictionary.MarshalJSON].
func (d *Dictionary) UnmarshalJSON(data []byte) error {
	var all map[string][roles][]jsonWord
	if err := json.Unmarshal(data, &all); err != nil {
		return err
	}
	*d = *newDictionary()
	for key, lists := range all {
		for role, list := range lists {
			for _, w := range list {
				d.add(key, Role(role), choice.Value{Kind: w.Kind, Bits: w.Bits, Text: string(w.Text)})
			}
		}
	}
	return nil
}
