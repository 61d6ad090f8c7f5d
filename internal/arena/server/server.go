// Package server is the engine's websocket front. It speaks the official server's protocol to bots,
// observers and controllers.
//
// One mutex guards everything. A turn is played on whichever goroutine completes it, the reader of
// the last intent or the timer, so no hand-off lies between an intent and the next tick.
package server

import (
	"cmp"
	"crypto/rand"
	"log/slog"
	"slices"
	"sync"
	"time"

	"devcontrolbot/internal/arena/wire"
	"devcontrolbot/internal/protocol"
)

// Name is what the server calls itself in its handshake.
const Name = "DevControlBot arena"

// Options are the server's settings. An empty list of secrets admits everyone.
type Options struct {
	TPS               int // turns per second; 0 or less is unthrottled
	BotSecrets        []string
	ControllerSecrets []string // for observers too
	Seed              uint64   // of the first game; each later one takes the next
	Log               *slog.Logger
}

// Server hosts one game at a time.
type Server struct {
	Options
	mutex     sync.Mutex
	peers     []*peer
	lastSetup *protocol.GameSetup
	match     *match
	timer     *time.Timer
	closed    bool
}

// New returns a server that has no connection yet.
func New(opts Options) *Server {
	s := &Server{Options: opts}
	s.TPS = cmp.Or(s.TPS, -1)
	s.timer = time.AfterFunc(time.Hour, func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.advance()
	})
	s.timer.Stop()
	return s
}

// Serve talks to one peer until its connection ends.
func (s *Server) Serve(conn wire.Conn) {
	p := &peer{conn: conn, info: protocol.BotInfo{SessionID: rand.Text()[:22], BotAddress: conn.Address()}}
	s.admit(p)
	defer s.dismiss(p)
	for {
		frame, err := conn.Read()
		if err != nil {
			return
		}
		s.receive(p, frame)
	}
}

// Close ends the game and every connection.
func (s *Server) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.closed, s.match = true, nil
	s.timer.Stop()
	for _, p := range s.peers {
		p.conn.Close(nil)
	}
}

func (s *Server) admit(p *peer) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed {
		p.conn.Close(nil)
	}
	s.peers = append(s.peers, p)
	greeting := Greeting(p.info.SessionID)
	greeting.GameSetup = s.lastSetup
	p.send(wire.Encode(greeting))
}

// Greeting is the arena's handshake. Its version is the official release whose behaviour it has:
// that of 1.1.0, with death events.
func Greeting(sessionID string) *protocol.ServerHandshake {
	return &protocol.ServerHandshake{
		Type: protocol.KindServerHandshake, SessionID: sessionID, Name: Name, Variant: "Tank Royale",
		Version: "1.2.0", BehaviorVersion: 1, GameTypes: []string{"classic", "1v1", "melee", "twinduel", "custom"},
		Features: protocol.Features{DebugMode: true},
	}
}

func (s *Server) dismiss(p *peer) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	p.drop(nil)
	s.peers = slices.DeleteFunc(s.peers, func(other *peer) bool { return other == p })
	if p.role == protocol.KindBotHandshake && !s.closed {
		s.Log.Info("bot left", "name", p.info.Name)
		s.broadcast(s.botList())
		s.advance()
	}
}

// broadcast sends a frame to observers and controllers.
func (s *Server) broadcast(frame []byte) {
	for _, p := range s.peers {
		if p.watches() {
			p.send(frame)
		}
	}
}

func (s *Server) botList() []byte {
	list := protocol.BotList{Type: protocol.KindBotListUpdate, Bots: []protocol.BotInfo{}}
	for _, p := range s.peers {
		if p.role == protocol.KindBotHandshake {
			list.Bots = append(list.Bots, p.info)
		}
	}
	return wire.Encode(&list)
}
