// Package parallel spreads work over every core.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// WorkerPanic is a panic that began on another goroutine, raised again on the one that asked for the work.
type WorkerPanic struct {
	// Value may quote a student's text. Stack does not.
	Value any
	Stack []byte
}

func (p *WorkerPanic) Error() string { return fmt.Sprintf("%v\n\n%s", p.Value, p.Stack) }

// PanicStack returns the stack on which a recovered panic began. Call it from the function that recovered.
func PanicStack(recovered any) []byte {
	if p, carried := recovered.(*WorkerPanic); carried {
		return p.Stack
	}
	return debug.Stack()
}

// For calls work for each index below n, on every core. If work panics, the rest is dropped and the caller
// panics with a [WorkerPanic] once every worker has stopped, so that a server can recover.
func For(n int, work func(i int)) {
	var next atomic.Int64
	var failure atomic.Pointer[WorkerPanic]
	run := func() {
		defer func() {
			if value := recover(); value != nil {
				failure.CompareAndSwap(nil, &WorkerPanic{value, PanicStack(value)})
				next.Store(int64(n))
			}
		}()
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(run)
	}
	run()
	workers.Wait()
	if p := failure.Load(); p != nil {
		panic(p)
	}
}

// Ranges is [For] over consecutive ranges of the given size, which together reach n.
func Ranges(n, size int, work func(from, to int)) {
	For((n+size-1)/size, func(i int) { work(i*size, min((i+1)*size, n)) })
}
