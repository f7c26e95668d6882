package meaning

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/semaphore"

	"zhubi/nlp/meaning/meaningtest"
)

func randomSequences(count, longest int) []Sequence {
	r := rand.New(rand.NewPCG(7, 8))
	sequences := make([]Sequence, count)
	for i := range sequences {
		s := Sequence{Align: r.IntN(2) == 0}
		for range 1 + r.IntN(longest) {
			s.IDs = append(s.IDs, r.Int32N(meaningtest.Vocabulary))
		}
		for range r.IntN(6) {
			start := r.IntN(len(s.IDs))
			s.Read = append(s.Read, Span{start, start + 1 + r.IntN(len(s.IDs)-start)})
		}
		sequences[i] = s
	}
	return sequences
}

func TestAReadingDependsOnItsSequenceAlone(t *testing.T) {
	m, sequences := tiny(t, nil), slices.Concat(randomSequences(40, 40), randomSequences(6, MaxTokens))
	var alone []Reading
	for _, s := range sequences {
		readings, err := m.Run(t.Context(), []Sequence{s})
		check(t, err)
		alone = append(alone, readings...)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, threads := range []int{1, 5} {
		runtime.GOMAXPROCS(threads)
		slices.Reverse(sequences)
		slices.Reverse(alone)
		var callers sync.WaitGroup
		for skip := range 3 {
			callers.Go(func() {
				if got, err := m.Run(t.Context(), sequences[skip:]); err != nil || !reflect.DeepEqual(got, alone[skip:]) {
					t.Errorf("on %d threads, readings differ in company: %v", threads, err)
				}
			})
		}
		callers.Wait()
	}
}

func TestASpanDoesNotDependOnTheOthersRead(t *testing.T) {
	m, s := tiny(t, nil), Sequence{IDs: slices.Repeat([]int32{4, 9, 30, 7, 21}, 20)}
	for start := 0; start < 95; start += 5 {
		s.Read = append(s.Read, Span{start, start + 7})
	}
	together, err := m.Run(t.Context(), []Sequence{s})
	check(t, err)
	for i, span := range s.Read {
		alone, err := m.Run(t.Context(), []Sequence{{IDs: s.IDs, Read: []Span{span}}})
		if err != nil || alone[0].Chances[0] != together[0].Chances[i] || alone[0].Alignment != nil {
			t.Errorf("%v alone gives %v, %v; want %v", span, alone, err, together[0].Chances[i])
		}
	}
}

func TestBadSequencesAreRefused(t *testing.T) {
	m := tiny(t, nil)
	for _, s := range []Sequence{
		{}, {IDs: make([]int32, MaxTokens+1)}, {IDs: []int32{-1}}, {IDs: []int32{meaningtest.Vocabulary}},
		{IDs: []int32{CLS}, Read: []Span{{0, 0}}}, {IDs: []int32{CLS}, Read: []Span{{0, 2}}}, {IDs: []int32{CLS}, Read: []Span{{-1, 1}}},
	} {
		if _, err := m.Run(t.Context(), []Sequence{s}); !errors.Is(err, ErrSequence) {
			t.Errorf("%d tokens read at %v give %v", len(s.IDs), s.Read, err)
		}
	}
	if chances, err := m.Judge(t.Context(), nil); len(chances) != 0 || err != nil {
		t.Errorf("no pairs give %v, %v", chances, err)
	}
}

// counter counts the tokens whose work has begun.
type counter struct {
	io.ReaderAt
	tokens  atomic.Int64
	started func()
}

func (c *counter) ReadAt(p []byte, offset int64) (int, error) {
	if c.tokens.Add(1) == 1 {
		c.started()
	}
	return c.ReaderAt.ReadAt(p, offset)
}

func TestAShortRequestOvertakesALongJobWhichCanBeCancelled(t *testing.T) {
	const jobBatches = 5000
	m, started, ended := tiny(t, nil), make(chan struct{}), make(chan error)
	begun := &counter{ReaderAt: m.published, started: func() { close(started) }}
	m.published, m.cores = begun, semaphore.NewWeighted(1)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, err := m.Run(ctx, slices.Repeat([]Sequence{{IDs: make([]int32, MaxTokens)}}, jobBatches))
		ended <- err
	}()
	<-started
	_, err := m.Judge(t.Context(), []Pair{{"a", "b"}})
	cancel()
	if jobErr := <-ended; err != nil || !errors.Is(jobErr, context.Canceled) {
		t.Errorf("the request gives %v and the job %v", err, jobErr)
	}
	if batches := begun.tokens.Load() / MaxTokens; batches > jobBatches/5 {
		t.Errorf("%d of the job's %d batches were begun", batches, jobBatches)
	}
}

func TestTokensPointIntoTheText(t *testing.T) {
	m := tiny(t, nil)
	for text, want := range map[string][]string{
		" \n":           nil,
		"  ab   cab ":   {"ab", "", "c", "ab"},
		"a未知\xffb":      {"", "a", "未知\ufffd", "b"},
		"ab[SEP] [CLS]": {"ab", "[", "SEP", "]", "", "[", "CLS", "]"},
	} {
		var got []string
		for _, token := range m.Tokenize(text) {
			got = append(got, string([]rune(text)[token.Start:token.End]))
			if token.ID < UNK {
				t.Errorf("%q holds the special token %d", text, token.ID)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q is cut into %q, want %q", text, got, want)
		}
	}
}

func TestALongPairLosesTheEndOfItsLongerText(t *testing.T) {
	for _, c := range [][4]int{{0, 0, 0, 0}, {500, 9, 500, 9}, {900, 9, 500, 9}, {9, 900, 9, 500}, {400, 300, 255, 254}, {300, 300, 254, 255}} {
		ids := pairSequence(make([]Token, c[0]), make([]Token, c[1])).IDs
		if want := slices.Concat([]int32{CLS}, make([]int32, c[2]), []int32{SEP}, make([]int32, c[3]), []int32{SEP}); !slices.Equal(ids, want) {
			t.Errorf("%v: %d tokens with SEP at %d", c, len(ids), slices.Index(ids, SEP))
		}
	}
}
