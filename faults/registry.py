"""Every fault, by family. The reference in docs/faults.md is generated from this."""

from brownout.faults.fault import Fault
from brownout.faults.kinds import contract, drift, loud, misleading, process, quiet, transport, writes

FAMILIES: dict[str, list[type[Fault]]] = {
    "Loud": [
        loud.Timeout,
        loud.ServerError,
        loud.BadGateway,
        loud.RateLimit,
        loud.Forbidden,
        loud.AuthExpired,
        loud.ValidationError,
        loud.SessionLost,
    ],
    "Quiet": [
        quiet.Truncated,
        quiet.Empty,
        quiet.NullFields,
        quiet.HtmlPage,
        quiet.ErrorAsSuccess,
        quiet.Partial,
        misleading.Stale,
        misleading.WrongValue,
        misleading.Distraction,
        misleading.Huge,
        quiet.SplitPayload,
    ],
    "Contract": [
        drift.SchemaDrift,
        contract.ToolRemoved,
        contract.OutputMismatch,
        contract.BadInputSchema,
        contract.BadCursor,
        contract.BadImage,
    ],
    "Writes": [writes.LostReply, writes.SilentNoop],
    "Transport": [
        transport.Latency,
        transport.Hang,
        transport.Disconnect,
        transport.CutFrame,
        transport.WrongId,
        transport.DuplicateReply,
        transport.BadBytes,
    ],
    "Process": [
        process.Crash,
        process.SlowStart,
        process.RejectDiscover,
        process.StdoutNoise,
        process.StderrFlood,
    ],
}

FAULTS = {fault.name: fault for family in FAMILIES.values() for fault in family}
