-- For wrk. With the arguments COUNT PREFIX LAST [PREFIX LAST]…, it takes the prefixes in turn, and
-- ends each with one of the COUNT numbers up to its LAST. With none, it asks for wrk's own URL,
-- and with one, it posts that there.

function init(args)
  if #args == 1 then
    wrk.method, wrk.body = "POST", args[1]
  end
  if #args <= 1 then
    return
  end
  local count, prefixes, sent = tonumber(args[1]), (#args - 1) / 2, 0
  function request()
    local at = 2 + 2 * (sent % prefixes)
    local number = tonumber(args[at + 1]) - math.floor(sent / prefixes) % count
    sent = sent + 1
    return wrk.format(nil, string.format("%s%.0f", args[at], number))
  end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    '{"responses": %d, "refused": %d, "broken": %d, "seconds": %f, "p99_ms": %f}',
    summary.requests,
    errors.status,
    errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration / 1e6,
    latency:percentile(99) / 1e3
  ))
end
