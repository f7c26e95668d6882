package parallel

import (
	"bytes"
	"testing"
)

func failingWork(int) { panic("a student's words") }

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	defer func() {
		value := recover()
		if stack := PanicStack(value); value == nil || !bytes.Contains(stack, []byte("failingWork")) || bytes.Contains(stack, []byte("words")) {
			t.Errorf("recovered %v, with the stack %s", value, stack)
		}
	}()
	For(8, func(int) { For(8, failingWork) })
}
