-- Sends each request in a file exactly once, then prints the seconds taken and how often each status came.
-- wrk ... -s load.lua URL -- FILE, where FILE holds whole requests with a NUL after each.
local ffi = require("ffi")
ffi.cdef("typedef struct { long s, ns; } timespec; int clock_gettime(int clock, timespec *time);")

local requests, statuses, promised, sent, answered, began = {}, {}, 0, 0, 0, nil

local function now()
  local time = ffi.new("timespec")
  ffi.C.clock_gettime(1, time)
  return tonumber(time.s) + tonumber(time.ns) / 1e9
end

function init(args)
  for each in io.open(args[1], "rb"):read("*a"):gmatch("(%Z+)%z") do
    table.insert(requests, each)
  end
end

-- Once every request has a connection, the others wait for ever.
function delay()
  began, promised = began or now(), promised + 1
  return promised <= #requests and 0 or 1e9
end

-- wrk asks for one request that it never sends, so the list is a ring.
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function response(status)
  statuses[status], answered = (statuses[status] or 0) + 1, answered + 1
  if answered == #requests then
    io.stderr:write(now() - began)
    for each, times in pairs(statuses) do
      io.stderr:write(" ", each, ":", times)
    end
    os.exit(0)
  end
end
