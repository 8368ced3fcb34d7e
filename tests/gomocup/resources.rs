use super::*;

#[test]
fn each_limit_ends_a_search_by_itself() {
    let endless_but = |setting| format!("{ENDLESS}\nINFO {setting}");
    let limits = ["timeout_turn 20", "timeout_match 300", "time_left 300", "max_depth 2"];
    for settings in limits.map(endless_but).into_iter().chain([String::new()]) {
        let mut client = brain(settings);
        assert_eq!(ask(&mut client, "START 15"), "OK");
        assert_move(&ask(&mut client, "TURN 7,7"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_process_stays_within_max_memory() {
    const LIMIT_KIB: u64 = 20 << 10;
    let mut client = brain(format!("START 20\nINFO max_memory {}", LIMIT_KIB << 10));
    client.until("OK");
    client.send("INFO hash_size 1000000\nINFO rule 4\nINFO thread_num 2\nINFO max_node 30000");
    assert_move(&ask(&mut client, "TURN 9,9"));
    // Clearing the table touches all of it.
    assert_eq!(ask(&mut client, "RESTART"), "OK");
    let status = std::fs::read_to_string(format!("/proc/{}/status", client.child.id())).unwrap();
    let peak = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).unwrap();
    assert!(peak.parse::<u64>().unwrap() <= LIMIT_KIB, "{peak} KiB");
}
