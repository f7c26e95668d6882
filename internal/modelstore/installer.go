package modelstore

import (
	"context"
	"errors"
	"sync"
)

// Installation is the state of the latest install that an [Installer] started.
type Installation struct {
	Running bool
	Progress
	// Err is why it failed. It is nil if it was stopped.
	Err error
}

// Installer runs one install at a time in the background, for a server. Its zero value is ready to use.
type Installer struct {
	mutex  sync.Mutex
	state  Installation
	cancel context.CancelFunc
	ended  chan struct{}
}

// Start begins [Store.Install], unless one is running, and calls then with its outcome.
func (i *Installer) Start(store *Store, from string, then func(error)) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if i.state.Running {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	i.state = Installation{Running: true, Progress: Progress{Total: store.Status().DownloadBytes}}
	i.cancel, i.ended = cancel, ended
	go func() {
		defer close(ended)
		defer cancel()
		err := store.Install(ctx, from, func(p Progress) { i.set(Installation{Running: true, Progress: p}) })
		if then(err); errors.Is(err, context.Canceled) {
			err = nil
		}
		i.set(Installation{Err: err})
	}()
}

func (i *Installer) set(state Installation) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	i.state = state
}

// State returns at once.
func (i *Installer) State() Installation {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	return i.state
}

// Stop cancels a running install and waits for it to end, or else forgets why the last one failed.
func (i *Installer) Stop() {
	i.mutex.Lock()
	cancel, ended := i.cancel, i.ended
	i.state.Err = nil
	i.mutex.Unlock()
	if cancel != nil {
		cancel()
		<-ended
	}
}
