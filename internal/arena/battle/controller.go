package battle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"devcontrolbot/internal/arena/wire"
	"devcontrolbot/internal/protocol"
)

// clearingTime is what the official server takes to clear a game. It loses one started meanwhile.
const clearingTime = 1500 * time.Millisecond

var errAborted = errors.New("the server aborted the game")

func (b *battle) playOnServer(ctx context.Context) error {
	ctx, end := context.WithCancel(ctx)
	defer end()
	h, err := b.openHost(ctx)
	if err != nil {
		return err
	}
	defer h.close()
	var field entrants
	defer func() { field.dismiss() }()
	for contender := range b.Contenders {
		e, err := b.enter(ctx, contender, h)
		if err != nil {
			return err
		}
		field = append(field, e)
	}
	addresses, err := field.gather(ctx, h, b.JoinTimeout)
	if err != nil {
		return err
	}
	if len(addresses) < minBots {
		return fmt.Errorf("too few bots for a battle%s", field.faults())
	}
	for _, e := range field {
		b.scorer.sessions = append(b.scorer.sessions, e.snapshot().sessionID)
	}
	if err := b.control(ctx, h, addresses); errors.Is(err, errAborted) {
		return fmt.Errorf("%w%s", err, field.faults())
	} else if err != nil {
		return err
	}
	field.letFinish(ctx)
	for i, e := range field {
		b.ledger.bots[i].skipped = e.snapshot().skipped
		verdict := e.verdict()
		if b.scorer.participants[i] == nil {
			verdict = cmp.Or(verdict, unready) // its answer came too late
		}
		b.ledger.bots[i].blame(verdict)
	}
	return nil
}

// control starts the game, and follows it to its end.
func (b *battle) control(ctx context.Context, h *host, addresses []protocol.BotAddress) error {
	controller, err := h.control(ctx)
	if err != nil {
		return err
	}
	var prompter prompter
	prompting, stopPrompting := context.WithCancel(ctx)
	defer stopPrompting()
	if controller.official {
		go prompter.run(prompting, h)
	}
	if err := b.start(controller, addresses); err != nil {
		return err
	}
	if err := b.follow(controller, &prompter); err != nil {
		return err
	}
	if stopPrompting(); controller.official && b.Venue.URL != "" {
		return sleep(ctx, clearingTime)
	}
	return nil
}

// start waits for our game to begin. A server that was busy can first send the rest of another.
func (b *battle) start(controller *link, addresses []protocol.BotAddress) error {
	controller.silence.Reset(silenceTimeout + time.Duration(b.Setup.ReadyTimeoutMicros)*time.Microsecond)
	controller.send(wire.Encode(&protocol.Command{Type: protocol.KindChangeTPS, TPS: new(-1)}))
	controller.send(wire.Encode(&protocol.Command{Type: protocol.KindStartGame, Setup: &b.Setup, BotAddresses: addresses}))
	for message := &controller.message; ; {
		switch err := controller.receive(); {
		case err != nil:
			return err
		case message.Type == protocol.KindGameAborted:
			return errAborted
		case message.Type == protocol.KindObserverGameStarted && !slices.ContainsFunc(message.Participants, b.scorer.isStranger):
			tell(b, Watcher.GameStarted, message.GameStarted())
			return nil
		}
	}
}

func (b *battle) follow(controller *link, prompter *prompter) error {
	patience := silenceTimeout + time.Duration(b.Setup.TurnTimeoutMicros)*time.Microsecond
	controller.silence.Reset(patience)
	for message := &controller.message; ; {
		if err := controller.receive(); err != nil {
			return err
		}
		switch message.Type {
		case protocol.KindObserverTick:
			controller.silence.Reset(patience)
			prompter.turns.Add(1)
			tell(b, Watcher.Tick, &message.ObserverTick)
		case protocol.KindObserverRoundEnded:
			tell(b, Watcher.RoundEnded, message.Standings())
		case protocol.KindObserverGameEnded:
			tell(b, Watcher.GameEnded, message.Standings())
			return nil
		case protocol.KindGameAborted:
			return errAborted
		case protocol.KindObserverGameStarted:
			return errors.New("another controller started a game on the server")
		}
	}
}
