package battle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"devcontrolbot/internal/arena/wire"
	"devcontrolbot/internal/protocol"
)

// silenceTimeout is how long a server may say nothing in a game, on top of the game's own timeouts.
const silenceTimeout = 30 * time.Second

// controller runs one battle on a server, as any outside controller would.
type controller struct {
	*battle
	conn     wire.Conn
	message  protocol.Observed
	entrants []*entrant
	prompter prompter
}

func (b *battle) playOnServer(ctx context.Context) (err error) {
	defer func() {
		if ctx.Err() != nil {
			err = context.Cause(ctx) // whatever else broke, this is why
		}
	}()
	h, err := b.openHost(ctx)
	if err != nil {
		return err
	}
	defer h.close()
	c := &controller{battle: b}
	if c.conn, err = wire.Dial(ctx, h.url); err != nil {
		return fmt.Errorf("cannot reach the server: %w", err)
	}
	defer c.conn.Close(nil)
	defer context.AfterFunc(ctx, func() { c.conn.Close(nil) })()
	if err := c.shakeHands(h.controllerSecret); err != nil {
		return err
	}
	if h.needsPrompting {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		go c.prompter.run(ctx, h)
	}
	for contender := range b.Contenders {
		e, err := b.enter(ctx, contender, h)
		if err != nil {
			return err
		}
		defer e.close()
		c.entrants = append(c.entrants, e)
	}
	return c.run(ctx)
}

func (c *controller) shakeHands(secret string) error {
	silence := time.AfterFunc(silenceTimeout, func() { c.conn.Close(nil) })
	defer silence.Stop()
	for c.message.Type != protocol.KindBotListUpdate {
		if err := c.receive(); err != nil {
			return err
		}
		if c.message.Type == protocol.KindServerHandshake {
			_ = c.conn.Write(wire.Encode(&protocol.Handshake{ // the next read reports a failure
				Type: protocol.KindControllerHandshake, SessionID: c.message.SessionID, Secret: secret,
				Identity: protocol.Identity{Name: "DevControlBot arena", Version: "1"},
			}))
		}
	}
	return nil
}

// run hands the connection to one reading goroutine, which reports bot lists until the game starts.
func (c *controller) run(ctx context.Context) error {
	lists, ended := make(chan []protocol.BotInfo, 1), make(chan error, 1)
	silence := time.AfterFunc(c.JoinTimeout+c.patience(), func() { c.conn.Close(nil) })
	defer silence.Stop()
	start := make(chan struct{})
	go func() { ended <- c.watch(lists, start, silence) }()

	addresses := c.gather(ctx, lists)
	if len(addresses) < minBots {
		c.conn.Close(nil)
		<-ended
		return fmt.Errorf("too few bots for a battle%s", c.faults())
	}
	for _, e := range c.entrants {
		c.scorer.sessions = append(c.scorer.sessions, e.snapshot().sessionID)
	}
	close(start)
	_ = c.conn.Write(wire.Encode(&protocol.Command{Type: protocol.KindChangeTPS, TPS: new(-1)})) // watch reports a failure
	_ = c.conn.Write(wire.Encode(&protocol.Command{Type: protocol.KindStartGame, Setup: &c.Setup, BotAddresses: addresses}))
	if err := <-ended; err != nil {
		return fmt.Errorf("%w%s", err, c.faults())
	}
	for i, e := range c.entrants {
		c.ledger.bots[i].skipped = e.snapshot().skipped
		verdict := e.verdict()
		if c.scorer.participants[i] == nil {
			verdict = cmp.Or(verdict, "never got ready")
		}
		c.ledger.bots[i].blame(verdict)
	}
	return nil
}

func (c *controller) patience() time.Duration {
	return silenceTimeout + time.Duration(c.Setup.ReadyTimeoutMicros+c.Setup.TurnTimeoutMicros)*time.Microsecond
}

// gather waits until each entrant has joined or cannot, and returns those that have.
func (c *controller) gather(ctx context.Context, lists <-chan []protocol.BotInfo) []protocol.BotAddress {
	deadline, poll := time.Now().Add(c.JoinTimeout), time.NewTicker(20*time.Millisecond)
	defer poll.Stop()
	for joined := []protocol.BotInfo(nil); ; {
		select {
		case <-ctx.Done():
			return nil
		case joined = <-lists:
		case <-poll.C:
		}
		var addresses []protocol.BotAddress
		waiting := false
		for _, e := range c.entrants {
			sessionID := e.snapshot().sessionID
			switch i := slices.IndexFunc(joined, func(bot protocol.BotInfo) bool { return bot.SessionID == sessionID }); {
			case e.gone():
			case i >= 0:
				addresses = append(addresses, joined[i].BotAddress)
			case time.Now().After(deadline):
				e.blame(fmt.Sprintf("never joined within %v", c.JoinTimeout))
			default:
				waiting = true
			}
		}
		if !waiting {
			return addresses
		}
	}
}

// watch follows our game to its end. A server that was busy can first send the rest of another.
func (c *controller) watch(lists chan []protocol.BotInfo, start <-chan struct{}, silence *time.Timer) error {
	requested := func() bool {
		select {
		case <-start:
			return true
		default:
			return false
		}
	}
	for ours := false; ; {
		if err := c.receive(); err != nil {
			return err
		}
		if ours {
			silence.Reset(c.patience())
		}
		switch message := &c.message; {
		case message.Type == protocol.KindBotListUpdate:
			select {
			case <-lists: // only the newest matters
			default:
			}
			lists <- message.Joined
		case !ours && !requested():
		case message.Type == protocol.KindGameAborted:
			return errors.New("the server aborted the game")
		case message.Type == protocol.KindObserverGameStarted && ours:
			return errors.New("another controller started a game on the server")
		case message.Type == protocol.KindObserverGameStarted:
			if ours = !slices.ContainsFunc(message.Participants, c.scorer.isStranger); ours {
				tell(c.battle, Watcher.GameStarted, message.GameStarted())
			}
		case !ours:
		case message.Type == protocol.KindObserverTick:
			c.prompter.turns.Add(1)
			tell(c.battle, Watcher.Tick, &message.ObserverTick)
		case message.Type == protocol.KindObserverRoundEnded:
			tell(c.battle, Watcher.RoundEnded, message.Standings())
		case message.Type == protocol.KindObserverGameEnded:
			tell(c.battle, Watcher.GameEnded, message.Standings())
			return nil
		}
	}
}

func (c *controller) receive() error {
	frame, err := c.conn.Read()
	if refusal := wire.Refusal(err); refusal != nil {
		return fmt.Errorf("the server refused the controller: %w", refusal)
	}
	if err != nil {
		return errors.New("the server went away or fell silent")
	}
	return c.message.Decode(frame)
}

// faults lists what went wrong with the bots, for the end of an error.
func (c *controller) faults() string {
	var list strings.Builder
	for i, e := range c.entrants {
		if verdict := e.verdict(); verdict != "" {
			fmt.Fprintf(&list, "; %s %s", c.Contenders[i].Name, verdict)
		}
	}
	return list.String()
}
