// Package devcontrolbot bundles bot.json, which go:embed cannot reach from cmd.
package devcontrolbot

import _ "embed"

// Metadata is the content of bot.json.
//
//go:embed bot.json
var Metadata []byte
