package subprocess

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	switch os.Getenv("CHILD_ROLE") {
	case "serve":
		fmt.Print("noise with no newline")
		Serve(misbehave)
	case "quit":
		fmt.Println("no database")
		os.Exit(7)
	default:
		m.Run()
	}
}

func misbehave(request []string) []string {
	switch request[0] {
	case "exit":
		fmt.Println(strings.Repeat("chatter\n", tailSize), "last words")
		os.Exit(3)
	case "hang":
		time.Sleep(time.Hour)
	}
	fmt.Printf("%s", Encode([]string{"forged"}))
	return request
}

type echo = Process[[]string, []string]

func server(t *testing.T) *echo {
	p := &echo{Env: []string{"CHILD_ROLE=serve"}}
	t.Cleanup(p.Close)
	return p
}

func checkEcho(t *testing.T, p *echo) {
	t.Helper()
	request := []string{"echo", "", "two\nlines", "\xff\"", marker, strings.Repeat("long", 1<<16)}
	if answer, err := p.Ask(t.Context(), time.Minute, request); err != nil || !slices.Equal(answer, request) {
		t.Fatalf("got %.40q, %v; want the request back", answer, err)
	}
}

func TestDeathIsDescribedAndTheChildRestarts(t *testing.T) {
	p := server(t)
	checkEcho(t, p)
	_, err := p.Ask(t.Context(), time.Minute, []string{"exit"})
	var death *Death
	if !errors.As(err, &death) || death.Hung || death.Status != "exit status 3" {
		t.Fatalf("got %v, want a death with status 3", err)
	}
	if !strings.HasSuffix(death.Output, "last words\n") || len(death.Output) > 2*tailSize {
		t.Errorf("got %d bytes of output, want its end only", len(death.Output))
	}
	checkEcho(t, p)
}

func TestHangIsCutOff(t *testing.T) {
	p := server(t)
	_, err := p.Ask(t.Context(), time.Millisecond, []string{"hang"})
	if death := (*Death)(nil); !errors.As(err, &death) || !death.Hung {
		t.Fatalf("got %v, want a hang", err)
	}
	checkEcho(t, p)
}

func TestInterruptionIsNoDeath(t *testing.T) {
	p := server(t)
	checkEcho(t, p)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Ask(ctx, time.Hour, []string{"hang"}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the context's error", err)
	}
}

func TestFailureToStartIsNoDeath(t *testing.T) {
	t.Setenv("CHILD_ROLE", "serve") // Env must win over it
	p := &echo{Env: []string{"CHILD_ROLE=quit"}}
	_, err := p.Ask(t.Context(), time.Minute, []string{"echo"})
	if death := (*Death)(nil); err == nil || errors.As(err, &death) || !strings.Contains(err.Error(), "no database") {
		t.Fatalf("got %v, want an error with the child's output", err)
	}
}
