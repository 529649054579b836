//! HTTP on the loopback interface: who may ask, and how much.

use std::collections::HashMap;
use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::{Context, Poll};
use std::time::Duration;

use graphgames::{Error, Interrupt, Options, Result};
use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::server::conn::http1;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;

use super::{Opening, api, assets};
use crate::exit::{self, Exit};

/// Bookmarks hold the port, so it is the same each time if it can be.
const USUAL_PORT: u16 = 8437;
pub(super) const MAX_BODY: usize = 1 << 20;
const MAX_HEAD: usize = 32 << 10;
/// The time to send the head of a request, then its body, and to work out an answer that is no search.
const PATIENCE: Duration = Duration::from_secs(10);
/// A connection on which no search is running is closed after this long.
const LIFETIME: Duration = Duration::from_secs(60);
const MAX_CONNECTIONS: usize = 64;
/// Further requests wait their turn. The searches share one budget of memory.
const MAX_SEARCHES: usize = 4;
const MAX_PICTURES: usize = 2;
const STACK_BYTES: usize = 32 << 20;

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) struct Server {
    listener: TcpListener,
    port: u16,
    shared: Arc<Shared>,
}

struct Shared {
    options: Options,
    start: String,
    searches: Arc<Semaphore>,
    pictures: Arc<Semaphore>,
    /// The switch of each search under way, by the name that the page gave it.
    running: Mutex<HashMap<String, Interrupt>>,
}

type Reply = Response<Either<Full<Bytes>, Reports>>;
type Refusal = (StatusCode, String);

impl Server {
    pub(super) fn bind(port: Option<u16>, opening: Option<&Opening>, options: Options) -> Result<Self> {
        let start = api::start(opening, &options)?;
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => bind(port).map_err(|error| {
                Error::from(error).at(format!("port {port}")).with_hint("choose another, or 0 for any")
            })?,
            None => bind(USUAL_PORT).or_else(|_| bind(0))?,
        };
        let [searches, pictures] =
            [MAX_SEARCHES, MAX_PICTURES].map(|permits| Arc::new(Semaphore::new(permits)));
        let shared = Arc::new(Shared { options, start, searches, pictures, running: Mutex::default() });
        Ok(Self { port: listener.local_addr()?.port(), listener, shared })
    }

    pub(super) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until Ctrl-C.
    pub(super) fn run(self) -> Result<Exit> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(STACK_BYTES)
            .build()?;
        self.listener.set_nonblocking(true)?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let connections = Arc::new(Semaphore::new(MAX_CONNECTIONS));
            while !exit::interrupt().is_triggered() {
                if let Ok(Ok((stream, _))) = timeout(Duration::from_millis(100), listener.accept()).await
                    && let Ok(permit) = connections.clone().try_acquire_owned()
                {
                    let shared = self.shared.clone();
                    tokio::spawn(async move { (serve(stream, shared).await, permit) });
                }
            }
            Ok(Exit::Interrupted)
        });
        runtime.shutdown_background();
        served
    }
}

/// Answers one request.
async fn serve(stream: tokio::net::TcpStream, shared: Arc<Shared>) {
    // A search holds a second reference to this for as long as it runs.
    let lease = Arc::new(());
    let service = hyper::service::service_fn(|request| {
        let (shared, lease) = (shared.clone(), Arc::downgrade(&lease));
        async move {
            let reply = shared.route(request, lease).await.unwrap_or_else(|(status, message)| {
                let mut reply = whole("text/plain; charset=utf-8", message);
                *reply.status_mut() = status;
                reply
            });
            Ok::<_, Infallible>(reply)
        }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MAX_HEAD).keep_alive(false);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service));
    while timeout(LIFETIME, &mut connection).await.is_err() && Arc::strong_count(&lease) > 1 {}
}

fn reply(media_type: &'static str, body: Either<Full<Bytes>, Reports>) -> Reply {
    let mut reply = Response::new(body);
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    reply.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    reply
}

fn whole(media_type: &'static str, text: impl Into<Bytes>) -> Reply {
    reply(media_type, Either::Left(Full::new(text.into())))
}

/// Whether a request was addressed to this machine, and comes from this page if it comes from any.
///
/// The first defeats a foreign name that resolves to 127.0.0.1. The port may differ from the one that is
/// listened on, as it does through a tunnel.
fn is_ours(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].contains(&name)
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}

async fn read<T: DeserializeOwned>(request: Request<Incoming>) -> Result<T, Refusal> {
    if request.headers().get(header::CONTENT_TYPE).is_none_or(|media_type| media_type != "application/json") {
        return Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, "a request must be application/json".into()));
    }
    let too_large =
        (StatusCode::PAYLOAD_TOO_LARGE, format!("the request is past the limit of {MAX_BODY} bytes"));
    if request.body().size_hint().lower() > MAX_BODY as u64 {
        return Err(too_large);
    }
    let body = match timeout(PATIENCE, Limited::new(request.into_body(), MAX_BODY).collect()).await {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(error)) if error.is::<LengthLimitError>() => return Err(too_large),
        Ok(Err(error)) => return Err((StatusCode::BAD_REQUEST, error.to_string())),
        Err(_) => return Err((StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive".into())),
    };
    serde_json::from_slice(&body)
        .map_err(|error| (StatusCode::BAD_REQUEST, format!("the request is malformed: {error}")))
}

impl Shared {
    fn running(&self) -> MutexGuard<'_, HashMap<String, Interrupt>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn route(self: Arc<Self>, request: Request<Incoming>, lease: Weak<()>) -> Result<Reply, Refusal> {
        if !is_ours(request.headers()) {
            return Err((
                StatusCode::FORBIDDEN,
                "this server answers only its own page, on 127.0.0.1".into(),
            ));
        }
        let missing = || (StatusCode::NOT_FOUND, "there is nothing at this address".to_owned());
        match (request.method(), request.uri().path()) {
            (&Method::GET | &Method::HEAD, path) => {
                assets::find(path).map(|(media_type, text)| whole(media_type, text)).ok_or_else(missing)
            }
            (&Method::POST, "/api/start") => {
                read::<Json>(request).await.map(|_| whole("application/json", self.start.clone()))
            }
            (&Method::POST, "/api/view") => self.picture(read(request).await?, api::view).await,
            (&Method::POST, "/api/read") => self.picture(read(request).await?, api::read).await,
            (&Method::POST, "/api/solve") => Ok(self.search(read(request).await?, lease).await),
            (&Method::POST, "/api/cancel") => {
                let api::Cancel { id } = read(request).await?;
                self.running().get(&id).inspect(|search| search.trigger());
                Ok(whole("application/json", "{}"))
            }
            _ => Err(missing()),
        }
    }

    async fn picture<T: Send + 'static>(
        &self,
        request: T,
        answer: fn(T, &Options) -> Result<String>,
    ) -> Result<Reply, Refusal> {
        let permit = self.pictures.clone().acquire_owned().await;
        let options = self.options.clone().time_limit(PATIENCE).on_progress(|_| {});
        let work = tokio::task::spawn_blocking(move || (answer(request, &options), permit).0);
        match work.await {
            Ok(Ok(text)) => Ok(whole("application/json", text)),
            Ok(Err(error)) => Err((StatusCode::BAD_REQUEST, error.to_string())),
            Err(panic) => Err((StatusCode::INTERNAL_SERVER_ERROR, panic.to_string())),
        }
    }

    /// Answers with lines of JSON: reports of progress, and then the outcome or an error.
    async fn search(self: Arc<Self>, request: api::Solve, lease: Weak<()>) -> Reply {
        let (sender, lines) = mpsc::channel(16);
        let (interrupt, permit) = (Interrupt::new(), self.searches.clone().acquire_owned().await);
        self.running().insert(request.id.clone(), interrupt.clone());
        let reports = sender.clone();
        let options =
            self.options.clone().interrupt(interrupt.clone()).on_warning(|_| {}).on_progress(|_| {});
        tokio::task::spawn_blocking(move || {
            let held = (permit, lease.upgrade());
            let last = api::solve(&request, &options, move |line| _ = reports.try_send(line))
                .unwrap_or_else(|error| json!({ "error": error.to_string() }));
            self.running().remove(&request.id);
            drop(held);
            _ = sender.blocking_send(last);
        });
        reply("application/x-ndjson", Either::Right(Reports { lines, interrupt }))
    }
}

/// The body of the answer to a search. When the page hangs up, it is dropped and the search stops.
struct Reports {
    lines: mpsc::Receiver<Json>,
    interrupt: Interrupt,
}

impl Body for Reports {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.lines.poll_recv(context).map(|line| line.map(|line| Ok(Frame::data(format!("{line}\n").into()))))
    }
}

impl Drop for Reports {
    fn drop(&mut self) {
        self.interrupt.trigger();
    }
}
