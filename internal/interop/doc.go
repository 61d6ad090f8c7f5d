// Package interop holds the tests that need the official software, each set behind a build tag:
// "official" for the server, the launcher and the sample bots, and "python" for the Python client.
package interop
