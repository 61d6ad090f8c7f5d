package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"devcontrolbot/internal/protocol"
)

const (
	// handshakeTimeout limits dialling, and then the wait for the server's first message.
	handshakeTimeout = 5 * time.Second
	// maxFrameBytes is ten times a tick of 50 bots with a thousand bullets.
	maxFrameBytes   = 4 << 20
	readBufferBytes = 32 << 10
)

// dial opens a connection that closes with ctx. Gorilla alone would finish waiting for the upgrade.
func (s *session) dial(ctx context.Context) (err error) {
	if s.netDial == nil {
		s.netDial = new(net.Dialer).DialContext
	}
	dialer := websocket.Dialer{
		TLSClientConfig:  s.tls,
		HandshakeTimeout: handshakeTimeout,
		ReadBufferSize:   readBufferBytes,
		NetDialContext: func(limited context.Context, network, address string) (_ net.Conn, err error) {
			if s.socket.Conn, err = s.netDial(limited, network, address); err == nil {
				context.AfterFunc(ctx, s.hangUp)
			}
			return &s.socket, err
		},
	}
	if s.ws, _, err = dialer.DialContext(ctx, s.URL, nil); err != nil {
		return s.noServer(err)
	}
	s.ws.SetReadLimit(maxFrameBytes)
	s.socket.block(!s.Guest)
	return nil
}

// shakeHands waits for the server's handshake and answers it. The server confirms nothing: a
// refusal arrives later, as a close.
func (s *session) shakeHands() error {
	timeout := time.AfterFunc(handshakeTimeout, s.hangUp)
	defer timeout.Stop()
	for s.message.Type != protocol.KindServerHandshake {
		if err := s.receive(); err != nil {
			return s.noServer(errors.New("it sent no Tank Royale handshake"))
		}
	}
	major, _, _ := strings.Cut(s.message.Version, ".")
	if number, err := strconv.Atoi(major); err == nil && number != protocol.MajorVersion {
		return fmt.Errorf("%w: it is version %q, and this bot speaks %d.x", ErrIncompatible, s.message.Version, protocol.MajorVersion)
	}
	send(s, &protocol.Handshake{Type: protocol.KindBotHandshake, SessionID: s.message.SessionID, Secret: s.Secret, Identity: s.Identity})
	s.Log.Info("connected", "url", redact(s.URL), "server", s.message.Version)
	return nil
}

func (s *session) noServer(cause error) error {
	if _, quotesURL := errors.AsType[*url.Error](cause); quotesURL {
		cause = errors.New("not a valid URL")
	}
	return fmt.Errorf("%w at %s (%w): start the server, or set SERVER_URL", ErrNoServer, redact(s.URL), cause)
}

// redact drops the parts of a URL that can hold a secret.
func redact(rawURL string) string {
	parsed, err := url.Parse(rawURL)
	if err != nil {
		return "SERVER_URL"
	}
	return parsed.Scheme + "://" + parsed.Host
}

// explain turns the error that ended a session into Run's.
func (s *session) explain(err error) error {
	closed, _ := errors.AsType[*websocket.CloseError](err)
	switch {
	case errors.Is(err, websocket.ErrReadLimit):
		return fmt.Errorf("%w: it sent a frame of over %d MiB", ErrIncompatible, maxFrameBytes>>20)
	case websocket.IsCloseError(err, websocket.CloseNormalClosure):
		return nil
	case closed != nil && closed.Text == protocol.InvalidSecret:
		return fmt.Errorf("%w: set SERVER_SECRET to one of its bot secrets", ErrSecretRefused)
	case s.inGame:
		return fmt.Errorf("%w: %q", ErrConnectionLost, err.Error()) // quoted, since a reason can span lines
	case websocket.IsCloseError(err, websocket.ClosePolicyViolation, websocket.CloseInternalServerErr):
		return fmt.Errorf("%w: it turned the bot away with %q", ErrIncompatible, closed.Text)
	}
	return nil
}
