//! No script makes the engine panic or hang, and each `go` gets exactly one answer.
#![no_main]

/// Bytes from 128 up stand for these, so that the fuzzer soon writes whole commands.
const WORDS: &str = "\nucci|\nuci|\nisready|\nucinewgame|\nd|\neval|\nstop|\nponderhit|\ngo|\nbanmoves|\
    \nposition startpos moves|\nprobe startpos moves|\nfen 3k5/R8/9/9/9/9/9/9/9/1R2K4|\nsetoption|\
    name|value|multipv|movelimit|moveoverhead|usemillisec|UCI_Variant xiangqi|false|moves|depth|\
    nodes|mate|time|increment|movestogo|movetime|wtime|btime|ponder|draw|infinite|searchmoves|\
    perft|0|1|-1|1e99|h2e2|h9g7|h0g2|g2h0|g7h9|b0b9|h3e3|h10g8";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let words: Vec<_> = WORDS.split('|').collect();
    let mut script = Vec::new();
    for &byte in bytes {
        match byte.checked_sub(128).and_then(|index| words.get(usize::from(index))) {
            Some(word) => script.extend([word, " "].concat().bytes()),
            None => script.push(byte),
        }
    }
    let text = String::from_utf8_lossy(&script).to_ascii_lowercase();
    // These rightly use much memory or time, or read no further.
    if ["hash", "threads", "batch", "quit"].iter().any(|word| text.replace('_', "").contains(word))
    {
        return;
    }
    script.extend(b"\nstop\n");
    let mut output = Vec::new();
    qipan::protocol::ucci::run(&script[..], &mut output).unwrap();

    let output = String::from_utf8(output).unwrap();
    let is_answer = |line: &&str| line.starts_with("bestmove ") || *line == "nobestmove";
    let is_go =
        |line: &&str| line.trim_start_matches('\u{feff}').split_whitespace().next() == Some("go");
    if !text.contains("perft") {
        assert_eq!(
            output.lines().filter(is_answer).count(),
            text.split(['\r', '\n']).filter(is_go).count()
        );
    }
});
