#!/usr/bin/env node
// The `smartfetch` command.

import "./hosts/cli/main.js";
