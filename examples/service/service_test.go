package service_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/compose/validatex"
	"github.com/compono-go/compono/examples/service"
	"github.com/compono-go/compono/fuzz"
)

// With the tags, every request passes validation and reaches the code behind it.
// Without them, none does.
func TestRequestsAreValid(t *testing.T) {
	noCoupon := compose.Skip[service.Request]("Coupon") // keeps clear of the planted bug
	for want, requests := range map[int]*compose.Gen[service.Request]{
		http.StatusOK:                  compose.Of[service.Request](noCoupon, validatex.Tags("validate")),
		http.StatusUnprocessableEntity: compose.Of[service.Request](noCoupon),
	} {
		fuzz.Check(t, requests, func(t testing.TB, req service.Request) {
			body, err := json.Marshal(req)
			if err != nil {
				t.Fatal(err)
			}
			w := httptest.NewRecorder()
			service.Routes().ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/quotes", bytes.NewReader(body)))
			if w.Code != want {
				t.Errorf("got the status %d, want %d: %s", w.Code, want, w.Body)
			}
		}, fuzz.Seed(1))
	}
}

// TestTwoCommands runs the commands of the package's comment, on a copy of the module.
func TestTwoCommands(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the go tool")
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "go.sum", "service.go"} {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		text = bytes.Replace(text, []byte("=> ../.."), []byte(`=> "`+filepath.ToSlash(root)+`"`), 1)
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("COMPONO_SEED", "1")
	run := func(line string) (string, error) {
		cmd := exec.Command("go", strings.Fields(line)[1:]...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		return string(out), err
	}

	if out, err := run("go tool compono new . Quote"); err != nil || !strings.HasSuffix(out, "quote_fuzz_test.go\n") {
		t.Fatalf("compono new: %v\n%s", err, out)
	}
	report, err := run("go test -run FuzzQuote")
	if err == nil {
		t.Fatalf("the target passed:\n%s", report)
	}
	for _, want := range []string{
		"panic: runtime error: index out of range [2] with length 2",
		"Body.Plan = 2\n", "Body.Seats = 100\n", `Body.Coupon = "AAAAAA"` + "\n", "(the rest may be anything)",
		`Request{Email: "a@a.a", Company: "aa", Country: "AD", Plan: 2, Seats: 100, Admins: 1, Coupon: "AAAAAA"}`,
		"Replay: COMPONO_SEED=",
	} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q:\n%s", want, report)
		}
	}
	if got := strings.Count(report, " quoteArgs.Body."); got != 3 {
		t.Errorf("the report says that %d fields matter, want 3:\n%s", got, report)
	}
}
