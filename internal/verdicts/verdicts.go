// Package verdicts keeps what the meaning model has said, so that a regrade or a new mark costs nothing.
//
// A verdict is filed under a digest of its query and the model's version. The file holds no text and names no student,
// and since the model always says the same, deleting it loses only time.
package verdicts

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"runtime"
	"time"

	"zhubi/grader/entail"
)

// Keeper is an [entail.Judge] that asks another only for what is not in a store.
type Keeper struct {
	Store *Store
	// Version names the model behind Asked.
	Version string
	Asked   entail.Judge
	// Watcher may be nil.
	Watcher Watcher
}

// Watcher follows the work that a [Keeper] passes on. It is called from every goroutine that calls the keeper.
type Watcher interface {
	// Expect is given the queries that one call will pass on, and Judged each run of them that has been answered.
	Expect(queries []entail.Query)
	Judged(queries []entail.Query)
}

// Queries are passed on in runs that grow until one takes runTime, whatever the processor. That bounds the work that
// an interruption loses, and the time between two signs of progress.
const (
	firstRunPerCore = 4
	runTime         = 2 * time.Second
)

// Judge returns the kept verdicts, and asks for and keeps the rest.
func (k Keeper) Judge(ctx context.Context, queries []entail.Query) ([]entail.Verdict, error) {
	verdicts, places, missing := k.look(ctx, queries)
	if k.Watcher != nil && len(missing) > 0 {
		k.Watcher.Expect(missing)
	}
	for size := firstRunPerCore * runtime.GOMAXPROCS(0); len(missing) > 0 && ctx.Err() == nil; {
		run, began := missing[:min(size, len(missing))], time.Now()
		given, err := k.Asked.Judge(ctx, run)
		if err != nil {
			return nil, err
		}
		digests := make([]digest, len(run))
		for i, query := range run {
			verdicts[places[i]], digests[i] = given[i], k.digest(query)
		}
		if k.Store.keep(context.WithoutCancel(ctx), digests, given); k.Watcher != nil {
			k.Watcher.Judged(run)
		}
		if missing, places = missing[len(run):], places[len(run):]; time.Since(began) < runTime/2 {
			size *= 2
		}
	}
	return verdicts, ctx.Err()
}

// Missing returns the queries that have no kept verdict.
func (k Keeper) Missing(ctx context.Context, queries []entail.Query) []entail.Query {
	_, _, missing := k.look(ctx, queries)
	return missing
}

// look returns the kept verdicts, and the queries that have none with their places.
func (k Keeper) look(ctx context.Context, queries []entail.Query) (verdicts []entail.Verdict, places []int, missing []entail.Query) {
	verdicts = make([]entail.Verdict, len(queries))
	for i, query := range queries {
		var found bool
		if verdicts[i], found = k.Store.find(ctx, k.digest(query)); !found {
			places, missing = append(places, i), append(missing, query)
		}
	}
	return verdicts, places, missing
}

type digest [sha256.Size]byte

func (k Keeper) digest(query entail.Query) digest {
	var text []byte
	for _, field := range append([]string{k.Version, query.Prompt, query.Answer}, query.Points...) {
		text = append(binary.AppendUvarint(text, uint64(len(field))), field...)
	}
	return sha256.Sum256(text)
}
