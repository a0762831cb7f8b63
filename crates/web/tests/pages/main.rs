//! The pages as plain forms. What needs a browser is in `tests/e2e`.

mod editors;
mod first_run;

use std::sync::Arc;

use axum::{
    Router,
    body::Body,
    http::{Request, StatusCode},
};
use http_body_util::BodyExt;
use threshold_household::Setup;
use threshold_mcp::Site;
use threshold_service::{Clock, Data, Service};
use tower::ServiceExt;

const ORIGIN: &str = "http://127.0.0.1:4318";

struct Browser {
    service: Arc<Service>,
    app: Router,
    token: String,
}

impl Browser {
    /// The first adult's, on a Sunday evening.
    fn open(file: Option<&str>) -> Self {
        let clock = Clock::Held("2027-01-03T22:00:00Z".parse().unwrap());
        let service = Arc::new(Service::new(Data::in_memory().unwrap(), clock).unwrap());
        file.iter().for_each(|file| service.found(Setup::from_file(file).unwrap()).unwrap());
        let (token, _) = service.data().redeem(&service.data().create_sign_in(None).unwrap()).unwrap().unwrap();
        Self { app: threshold_web::app(service.clone(), Site::new(ORIGIN).unwrap(), None), service, token }
    }

    /// A GET when there is no form.
    async fn send(&self, path: &str, form: &[(impl AsRef<str>, impl AsRef<str>)]) -> (StatusCode, String) {
        let body = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(form).finish();
        let request = Request::builder()
            .method(if form.is_empty() { "GET" } else { "POST" })
            .uri(path)
            .header("host", "127.0.0.1:4318")
            .header("authorization", format!("Bearer {}", self.token))
            .header("content-type", "application/x-www-form-urlencoded");
        let (head, body) =
            self.app.clone().oneshot(request.body(Body::from(body)).unwrap()).await.unwrap().into_parts();
        (head.status, String::from_utf8(body.collect().await.unwrap().to_bytes().into()).unwrap())
    }

    async fn get(&self, path: &str) -> String {
        let (status, page) = self.send(path, &[] as &[(&str, &str)]).await;
        assert_eq!(status, StatusCode::OK, "{path}: {page}");
        page
    }

    fn setup(&self) -> Setup {
        self.service.data().household().unwrap().setup().clone()
    }
}
