package protocol

import "devcontrolbot/internal/physics"

// Tick is what a bot learns after a turn. Its events come in no particular order.
type Tick struct {
	Type        Kind     `json:"type"`
	RoundNumber int      `json:"roundNumber"`
	TurnNumber  int      `json:"turnNumber"`
	BotState    BotState `json:"botState"`
	Bullets     []Bullet `json:"bulletStates"` // the bot's own
	Events      []Event  `json:"events"`
}

// BotState is a tank after a turn.
type BotState struct {
	physics.Tank
	Energy             float64 `json:"energy"`
	GunDirection       float64 `json:"gunDirection"`
	RadarDirection     float64 `json:"radarDirection"`
	RadarSweep         float64 `json:"radarSweep"`
	TurnRate           float64 `json:"turnRate"`
	GunTurnRate        float64 `json:"gunTurnRate"`
	RadarTurnRate      float64 `json:"radarTurnRate"`
	GunHeat            float64 `json:"gunHeat"`
	EnemyCount         int     `json:"enemyCount"`
	IsDroid            bool    `json:"isDroid"`
	IsDebuggingEnabled bool    `json:"isDebuggingEnabled"`
	Colors
}

// Bullet is a bullet in flight.
type Bullet struct {
	ID      int     `json:"bulletId"`
	OwnerID int     `json:"ownerId"`
	Power   float64 `json:"power"`
	physics.Point
	Direction float64 `json:"direction"`
	Color     Color   `json:"color,omitempty"`
}
