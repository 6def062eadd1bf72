package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// tick is the unit of the times in /proc.
const tick = 10 * time.Millisecond

// runFor runs cmd until it ends, or until it and its descendants have used up
// limit. It returns their CPU time, which other load on the machine hardly changes.
func runFor(cmd *exec.Cmd, limit time.Duration) (time.Duration, error) {
	if _, err := os.Stat("/proc/thread-self/children"); err != nil {
		return 0, fmt.Errorf("the arena needs Linux to count CPU time: %w", err)
	}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	done := make(chan struct{})
	go func() {
		_ = cmd.Wait() // a find and a kill both fail it; the output tells them apart
		close(done)
	}()
	for {
		select {
		case <-done:
			return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), nil
		case <-time.After(200 * time.Millisecond):
		}
		var used time.Duration
		tree := processTree(cmd.Process.Pid)
		for _, pid := range tree {
			used += cpuTime(pid)
		}
		if used >= limit {
			for _, pid := range tree {
				if p, err := os.FindProcess(pid); err == nil {
					_ = p.Kill() // it may have ended by itself
				}
			}
			<-done
			return used, nil
		}
	}
}

// processTree returns pid and its descendants. A process that ends meanwhile has none.
func processTree(pid int) []int {
	tree := []int{pid}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(text)) {
			if child, err := strconv.Atoi(field); err == nil {
				tree = append(tree, processTree(child)...)
			}
		}
	}
	return tree
}

// cpuTime returns the time of a process and of the children that it has waited for.
func cpuTime(pid int) (used time.Duration) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0
	}
	afterName := string(stat[strings.LastIndexByte(string(stat), ')')+1:])
	for _, field := range strings.Fields(afterName)[11:15] { // utime, stime, cutime, cstime
		ticks, _ := strconv.Atoi(field)
		used += time.Duration(ticks) * tick
	}
	return used
}
