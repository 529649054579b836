//! Sizes and durations as users write them.

use std::time::Duration;

/// The program, its threads' stacks and its buffers take about half of this.
const LEAST_MEMORY: u64 = 32 << 20;

fn split_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    Some((text[..text.len() - unit.len()].parse().ok()?, unit.trim().to_ascii_lowercase()))
}

/// `512M`, `4G` or `1.5GiB`, in powers of 1024.
pub(crate) fn memory(text: &str) -> Result<u64, String> {
    let bytes = split_unit(text).and_then(|(number, unit)| {
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
        let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix)?;
        Some((number * (1_u64 << (10 * power)) as f64) as u64)
    });
    match bytes {
        None => Err("write a size such as 512M or 4G".to_owned()),
        Some(..LEAST_MEMORY) => {
            Err(format!("that is too little to run in; give at least {}M", LEAST_MEMORY >> 20))
        }
        Some(bytes) => Ok(bytes),
    }
}

/// `90s`, `500ms`, `10m`, `2h`, `1d` or `1h30m`. A bare number is seconds.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let seconds = |term: &str| {
        let (number, unit) = split_unit(term)?;
        let unit = match unit.as_str() {
            "ms" => 0.001,
            "s" | "sec" => 1.0,
            "" if term == text => 1.0,
            "m" | "min" => 60.0,
            "h" => 3600.0,
            "d" => 86400.0,
            _ => return None,
        };
        Some(number * unit)
    };
    let terms = text.as_bytes().chunk_by(|a, b| !(a.is_ascii_alphabetic() && b.is_ascii_digit()));
    let total: Option<f64> = terms.map(|term| seconds(str::from_utf8(term).ok()?)).sum();
    let total = total.filter(|_| !text.is_empty()).and_then(|total| Duration::try_from_secs_f64(total).ok());
    total.ok_or_else(|| "write a time such as 500ms, 90s, 10m or 2h".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes() {
        assert_eq!(memory("512M"), Ok(512 << 20));
        assert_eq!(memory("1.5GiB"), Ok(3 << 29));
        assert_eq!(memory("64 mb"), Ok(64 << 20));
        assert!(["", "G", "-1G", "4X", "1M", "4096"].iter().all(|text| memory(text).is_err()));
    }

    #[test]
    fn durations() {
        assert_eq!(duration("90"), Ok(Duration::from_secs(90)));
        assert_eq!(duration("250ms"), Ok(Duration::from_millis(250)));
        assert_eq!(duration("1h30m"), Ok(Duration::from_secs(5400)));
        assert!(["", "s", "-1s", "1h30", "soon", &"9".repeat(40)].iter().all(|text| duration(text).is_err()));
    }
}
