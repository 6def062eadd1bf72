//go:build unix && !linux

package watch

import "os"

func startWatcher(notes *os.File) (*watcher, error) { return startShell(notes) }
