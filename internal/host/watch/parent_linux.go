package watch

import (
	"fmt"
	"os"
	"strings"
)

// wasStartedByATest reports whether an ancestor of this process runs the same binary.
// There may be a shell or a tool such as timeout between the two.
func wasStartedByATest() bool {
	self, err := os.Stat("/proc/self/exe")
	for pid := os.Getppid(); err == nil && pid > 0; {
		if exe, err := os.Stat(fmt.Sprintf("/proc/%d/exe", pid)); err == nil && os.SameFile(self, exe) {
			return true
		}
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // without it the scan fails
		_, parent, _ := strings.Cut(string(status), "\nPPid:")
		_, err = fmt.Sscan(parent, &pid)
	}
	return false
}
