package battle

import (
	"context"
	"strconv"

	"devcontrolbot/internal/arena/engine"
	"devcontrolbot/internal/client"
	"devcontrolbot/internal/protocol"
)

// playInProcess hands the engine's ticks straight to the players: no socket, no JSON, no clock.
func (b *battle) playInProcess(ctx context.Context) error {
	participants, players := make([]protocol.Participant, len(b.Contenders)), make([]client.Player, len(b.Contenders))
	for seat, contender := range b.Contenders {
		participants[seat] = protocol.Participant{ID: seat + 1, SessionID: strconv.Itoa(seat + 1), Identity: b.identity(seat)}
		players[seat] = contender.NewPlayer(b.playerSeed(seat))
		b.scorer.sessions = append(b.scorer.sessions, participants[seat].SessionID)
	}
	game := Seat(engine.New(b.Setup, participants, engine.Seeded(b.seed)), players)
	tell(b, Watcher.GameStarted, &protocol.ObserverGameStarted{Type: protocol.KindObserverGameStarted, Setup: b.Setup, Participants: participants})
	for !game.Over() {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		game.PlayTurn()
		tell(b, Watcher.Tick, game.View())
		if game.RoundOver() {
			tell(b, Watcher.RoundEnded, game.RoundEnded())
		}
	}
	tell(b, Watcher.GameEnded, game.GameEnded())
	return nil
}

// SeatedGame is a game with a player in each seat.
type SeatedGame struct {
	*engine.Game
	players []client.Player
	intent  protocol.Intent
}

// Seat starts the game for its players.
func Seat(game *engine.Game, players []client.Player) *SeatedGame {
	for seat, player := range players {
		player.StartGame(game.Briefing(seat))
	}
	return &SeatedGame{Game: game, players: players}
}

// PlayTurn plays a turn, and takes the players' answers to it.
func (g *SeatedGame) PlayTurn() {
	g.Step()
	for seat, player := range g.players {
		if tick := g.Tick(seat); tick != nil {
			player.Observe(tick)
		}
		if g.Alive(seat) {
			g.intent = protocol.Intent{}
			player.Act(&g.intent)
			g.intent.Sanitize()
			g.Submit(seat, &g.intent)
		}
	}
}
