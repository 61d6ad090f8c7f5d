// Package battle runs and measures battles: in this process, on the embedded server, or on the
// official one. The same watchers see all three, so their figures compare.
package battle

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"devcontrolbot/internal/arena/server"
	"devcontrolbot/internal/protocol"
)

const (
	minBots = 2
	// DefaultJoinTimeout is as long as the official runner waits for a bot to connect.
	DefaultJoinTimeout = 30 * time.Second
)

// Watcher is told what an observer is. A message's memory is reused after the call.
type Watcher interface {
	GameStarted(*protocol.ObserverGameStarted)
	Tick(*protocol.ObserverTick)
	RoundEnded(*protocol.Standings)
	GameEnded(*protocol.Standings)
}

// Series is one or more battles of the same bots, each with a fresh start.
type Series struct {
	Contenders  []Contender
	Setup       protocol.GameSetup
	Venue       Venue
	Battles     int    // 0 is 1
	Jobs        int    // battles at a time; 0 is as many as the cores allow
	Seed        uint64 // of the first battle; each later one takes the next
	JoinTimeout time.Duration
	Watchers    []Watcher // of the first battle
	OnRound     func()    // called from any goroutine as each round ends
}

// NewSeries is one battle of an official game type, between bots as the command line gives them.
func NewSeries(gameType string, bots ...string) (Series, error) {
	setup, err := Preset(gameType)
	if err != nil {
		return Series{}, err
	}
	contenders, err := ParseContenders(bots...)
	return Series{Contenders: contenders, Setup: setup}, err
}

// Check reports why the bots cannot play this setup.
func (s Series) Check() error {
	if len(s.Contenders) < minBots {
		return fmt.Errorf("a battle needs at least %d bots", minBots)
	}
	return server.Check(&s.Setup, len(s.Contenders))
}

// Run plays the series. A bot's fault is in the report; an error is a battle that could not be played.
func (s Series) Run(ctx context.Context) (*Report, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	s.Battles, s.JoinTimeout = max(s.Battles, 1), cmp.Or(s.JoinTimeout, DefaultJoinTimeout)
	var mutex sync.Mutex
	total := newLedger(len(s.Contenders))
	group, playing := errgroup.WithContext(ctx)
	group.SetLimit(s.jobs())
	for i := 0; i < s.Battles && playing.Err() == nil; i++ {
		group.Go(func() error {
			b := s.battle(i)
			err := b.play(playing)
			mutex.Lock()
			defer mutex.Unlock()
			total.add(b.ledger)
			return err
		})
	}
	failure := group.Wait()
	// An interruption is the reason for whatever else broke.
	if err := cmp.Or(context.Cause(ctx), failure); err != nil {
		return nil, err
	}
	return total.report(&s), nil
}

func (s *Series) inProcess() bool {
	return s.Venue == Venue{} && !slices.ContainsFunc(s.Contenders, func(c Contender) bool { return c.NewPlayer == nil })
}

// jobs leaves each bot on a socket a core if it can, since one that has to wait skips turns.
func (s *Series) jobs() int {
	switch cores := runtime.GOMAXPROCS(0); {
	case s.Venue.URL != "":
		return 1
	case s.inProcess():
		return cmp.Or(s.Jobs, cores)
	default:
		return cmp.Or(s.Jobs, max(cores/len(s.Contenders), 1))
	}
}

// battle is one game of a series.
type battle struct {
	*Series
	number   int
	seed     uint64
	ledger   *ledger
	scorer   *scorer
	watchers []Watcher
}

func (s *Series) battle(number int) *battle {
	b := &battle{Series: s, number: number, seed: s.Seed + uint64(number), ledger: newLedger(len(s.Contenders))}
	b.scorer = &scorer{ledger: b.ledger, onRound: s.OnRound}
	if b.watchers = []Watcher{b.scorer}; number == 0 {
		b.watchers = append(b.watchers, s.Watchers...)
	}
	return b
}

func (b *battle) play(ctx context.Context) error {
	if b.inProcess() {
		return b.playInProcess(ctx)
	}
	return b.playOnServer(ctx)
}

func (b *battle) playerSeed(contender int) uint64 {
	return rand.NewPCG(b.seed, uint64(contender)+1).Uint64()
}

func (b *battle) identity(contender int) protocol.Identity {
	return protocol.Identity{Name: b.Contenders[contender].Name, Version: "arena"}.WithLists()
}

// tell passes a message to every watcher.
func tell[Message any](b *battle, method func(Watcher, *Message), message *Message) {
	for _, watcher := range b.watchers {
		method(watcher, message)
	}
}
