package gofuzz

import (
	"strconv"

	"github.com/compono-go/compono/internal/run/trial"
)

// fields is the unread rest of a message between two processes. Both run the same
// binary, so they agree on its layout.
type fields []string

func (m *fields) text() (field string) {
	if len(*m) > 0 {
		field, *m = (*m)[0], (*m)[1:]
	}
	return field
}

func (m *fields) number() int {
	n, _ := strconv.Atoi(m.text())
	return n
}

// outcome reads what appendOutcome wrote, which is the rest of the message.
func (m *fields) outcome() trial.Outcome {
	o := trial.Outcome{Status: trial.Status(m.number()), Place: m.text(), Cause: m.text()}
	for len(*m) > 0 {
		o.Messages = append(o.Messages, trial.Message{Place: m.text(), Text: m.text()})
	}
	return o
}

func appendOutcome(message []string, o trial.Outcome) []string {
	message = append(message, strconv.Itoa(int(o.Status)), o.Place, o.Cause)
	for _, m := range o.Messages {
		message = append(message, m.Place, m.Text)
	}
	return message
}

func numbers(values ...int) (message []string) {
	for _, n := range values {
		message = append(message, strconv.Itoa(n))
	}
	return message
}
