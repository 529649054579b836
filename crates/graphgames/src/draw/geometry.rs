//! Points, boxes, curves and hulls in the plane. The unit is a typical edge, and `y` grows downwards.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

pub(super) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(super) fn at_angle(radians: f64) -> Self {
        point(radians.cos(), radians.sin())
    }

    pub(super) fn angle(self) -> f64 {
        self.y.atan2(self.x)
    }

    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction at length 1, or to the right if there is no direction.
    pub(super) fn unit(self) -> Self {
        let length = self.length();
        if length < 1e-9 { point(1.0, 0.0) } else { self * (1.0 / length) }
    }

    /// A quarter turn: to the left hand of one who walks this way on the page.
    pub(super) fn left(self) -> Self {
        point(self.y, -self.x)
    }

    /// The coordinates in a frame whose x-axis is the unit vector `axis`.
    pub(super) fn along(self, axis: Self) -> Self {
        point(self.dot(axis), axis.cross(self))
    }

    pub(super) fn distance_to_segment(self, from: Self, to: Self) -> f64 {
        let span = to - from;
        let share = ((self - from).dot(span) / span.dot(span).max(1e-12)).clamp(0.0, 1.0);
        (self - (from + span * share)).length()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

pub(super) fn centroid(points: &[Point]) -> Point {
    points.iter().fold(Point::default(), |sum, &p| sum + p) * (1.0 / points.len().max(1) as f64)
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frame {
    pub(super) low: Point,
    pub(super) high: Point,
}

impl Frame {
    /// The least frame around the points, or the origin if there are none.
    pub(super) fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let join = |a: Self, b: Self| Self {
            low: point(a.low.x.min(b.low.x), a.low.y.min(b.low.y)),
            high: point(a.high.x.max(b.high.x), a.high.y.max(b.high.y)),
        };
        points.into_iter().map(|p| Self { low: p, high: p }).reduce(join).unwrap_or_default()
    }

    pub(super) fn size(self) -> Point {
        self.high - self.low
    }

    pub(super) fn centre(self) -> Point {
        (self.low + self.high) * 0.5
    }

    pub(super) fn padded(self, pad: f64) -> Self {
        Self { low: self.low - point(pad, pad), high: self.high + point(pad, pad) }
    }
}

/// A segment, or a cubic Bézier curve that bows to one side of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Curve {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) controls: Option<[Point; 2]>,
}

impl Curve {
    /// The curve whose middle lies `bow` to the left of the segment.
    pub(super) fn new(from: Point, to: Point, bow: f64) -> Self {
        let span = to - from;
        let aside = span.unit().left() * (bow / 0.75);
        // A long curve leaves its ends steeply, so as to clear the vertices next to them.
        let ahead = span.unit() * if span.length() < 3.5 { span.length() / 4.0 } else { 0.1 };
        Self { from, to, controls: (bow != 0.0).then(|| [from + ahead + aside, to - ahead + aside]) }
    }

    pub(super) fn at(self, t: f64) -> Point {
        let s = 1.0 - t;
        match self.controls {
            Some([a, b]) => {
                self.from * (s * s * s)
                    + a * (3.0 * s * s * t)
                    + b * (3.0 * s * t * t)
                    + self.to * (t * t * t)
            }
            None => self.from * s + self.to * t,
        }
    }

    /// The part from the start to `t`, by de Casteljau's construction.
    pub(super) fn until(self, t: f64) -> Self {
        let mix = |a: Point, b: Point| a * (1.0 - t) + b * t;
        let controls = self.controls.map(|[a, b]| [mix(self.from, a), mix(mix(self.from, a), mix(a, b))]);
        Self { from: self.from, to: self.at(t), controls }
    }

    /// Where the curve comes within `distance` of its end.
    pub(super) fn short_of_end(self, distance: f64) -> f64 {
        let (mut outside, mut inside) = (0.0, 1.0);
        for _ in 0..16 {
            let t = (outside + inside) / 2.0;
            if (self.at(t) - self.to).length() > distance { outside = t } else { inside = t }
        }
        outside
    }

    pub(super) fn distance_to(self, p: Point) -> f64 {
        let pieces = if self.controls.is_some() { 10 } else { 1 };
        let joint = |i: u32| self.at(f64::from(i) / f64::from(pieces));
        (0..pieces).map(|i| p.distance_to_segment(joint(i), joint(i + 1))).fold(f64::MAX, f64::min)
    }
}

/// The corners of the convex hull, clockwise on the page, by Andrew's monotone chain.
pub(super) fn hull(points: &[Point]) -> Vec<Point> {
    let mut sorted = points.to_vec();
    let rounded = |p: &Point| ((p.x * 1e6).round() as i64, (p.y * 1e6).round() as i64);
    sorted.sort_by_key(rounded);
    sorted.dedup_by_key(|p| rounded(p));
    if sorted.len() < 3 {
        return sorted;
    }
    let chain = |points: &mut dyn Iterator<Item = &Point>| {
        let mut chain: Vec<Point> = Vec::new();
        for &p in points {
            while let [.., a, b] = chain[..]
                && (b - a).cross(p - a) < 1e-6
            {
                chain.pop();
            }
            chain.push(p);
        }
        chain.pop();
        chain
    };
    [chain(&mut sorted.iter()), chain(&mut sorted.iter().rev())].concat()
}

/// The sides of a polygon.
pub(super) fn sides(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// How far `p` lies outside a [`hull`].
pub(super) fn distance_to_hull(p: Point, corners: &[Point]) -> f64 {
    if corners.len() > 2 && sides(corners).all(|(a, b)| (b - a).cross(p - a) >= 0.0) {
        return 0.0;
    }
    sides(corners).map(|(a, b)| p.distance_to_segment(a, b)).fold(f64::MAX, f64::min)
}

/// A coordinate with no more digits than it needs, of at most `places`.
pub(super) fn decimal(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        short => short.to_owned(),
    }
}
