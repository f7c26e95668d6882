package exam

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel calls work for each index below n, on every core.
func inParallel(n int, work func(i int)) {
	var next atomic.Int64
	run := func() {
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
}
