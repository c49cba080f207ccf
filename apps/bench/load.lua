-- Arguments: the body, and the id in it. Requests in flight on one session must differ in id, so the requests are
-- rendered beforehand, each with an id of its own.
local VARIANTS = 4096
local requests = {}
local sent = 0

function init(args)
  local body, id = args[1], tonumber(args[2])
  for index = 1, VARIANTS do
    requests[index] = wrk.format("POST", nil, nil, (body:gsub('"id":' .. id, '"id":' .. (id + index), 1)))
  end
end

function request()
  sent = sent + 1
  return requests[sent % VARIANTS + 1]
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format(
    'summary {"answered":%d,"badStatuses":%d,"socketErrors":%d,"p99Microseconds":%d}\n',
    summary.requests,
    errors.status,
    errors.connect + errors.read + errors.write + errors.timeout,
    latency:percentile(99)
  ))
end
