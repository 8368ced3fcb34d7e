//! No script makes the brain panic or hang, or write a line that a manager cannot read.
#![no_main]

/// Bytes from 128 up stand for these, so that the fuzzer soon writes whole commands.
const WORDS: &str = "\nSTART |\nRECTSTART |\nRESTART|\nBEGIN|\nTURN |\nTAKEBACK |\nPLAY |\nBOARD\n|\
    \nYXBOARD\n|\nSWAP2BOARD\n|\nYXBLOCK\n|\nYXBLOCKUNDO\n|\nYXBLOCKRESET|\nDONE|\nYXSTOP|\nABOUT|\
    \nYXSHOWFORBID|\nYXHASHCLEAR|\nYXNBEST |\nINFO rule |\nINFO time_left |\nINFO timeout_turn |\
    \nINFO timeout_match |\nINFO max_memory |\nINFO max_depth |\nINFO pondering |\
    \nINFO show_detail |,1\n|,2\n|0,|1,|2,|3,|4,|0|1|2|3|4|5|9|22|-1|99999999999999999999|\
    \nYXSEARCHDEFEND|\nYXBALANCEONE |\nYXBALANCETWO |\nYXQUERYDATABASEALLT\n|\nSTOP";
const REPLIES: [&str; 8] =
    ["OK", "INFO ", "ERROR ", "UNKNOWN ", "MESSAGE ", "FORBID ", "SWAP", "name="];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let words: Vec<_> = WORDS.split('|').collect();
    let spell = |byte: &u8| match words.get(usize::from(*byte).wrapping_sub(128)) {
        Some(word) => word.as_bytes().to_vec(),
        None => vec![*byte],
    };
    let mut script = b"INFO max_node 50\nINFO hash_size 1024\nSTART 6\n".to_vec();
    let body: Vec<u8> = bytes.iter().flat_map(spell).collect();
    let text = String::from_utf8_lossy(&body).to_ascii_lowercase();
    // These rightly use much memory or time.
    if ["hash_size", "thread_num", "max_node"].iter().any(|key| text.contains(key)) {
        return;
    }
    script.extend(body);
    let mut output = Vec::new();
    qipan::protocol::gomocup::run(&script[..], &mut output, 1).unwrap();

    for line in String::from_utf8(output).unwrap().lines() {
        let is_move = line.split(' ').all(|word| word.parse::<qipan::gomoku::Point>().is_ok());
        assert!(is_move || REPLIES.iter().any(|start| line.starts_with(start)), "{line}");
    }
});
