"""Every route of the API."""

from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from arbiter.api import (
    ballots,
    bots,
    challenges,
    chronicles,
    clocks,
    duels,
    notices,
    orders,
    pages,
    portraits,
    posts,
    rematches,
    seat_links,
    sheets,
    story,
    systems,
    tournaments,
    ways_out,
    what_if,
    workshop,
)
from arbiter.guards import permit
from arbiter.permissions import Can

app_name = "api"

of_one_chronicle = [
    path("", chronicles.OneChronicle.as_view(), name="chronicle"),
    path("members/", chronicles.Members.as_view(), name="members"),
    path("invitation/", chronicles.Inviting.as_view(), name="invitation"),
    path("leave/", chronicles.Leaving.as_view(), name="leave"),
    path("systems/", systems.ChronicleSystems.as_view(), name="chronicle_systems"),
    path("systems/<slug:system>/", systems.HouseSystem.as_view(), name="house_system"),
    path("sheets/", sheets.ChronicleSheets.as_view(), name="sheets"),
    path("sheets/read/", sheets.SheetReading.as_view(), name="read_sheet"),
    path("challenges/", challenges.Challenges.as_view(), name="challenges"),
    path("systems/<slug:system>/definitions/", workshop.Definitions.as_view(), name="definitions"),
    path("tournaments/", tournaments.Tournaments.as_view(), name="tournaments"),
    path("ladders/<slug:system>/", tournaments.Ladder.as_view(), name="ladder"),
]
of_one_duel = [
    path("", duels.OneDuel.as_view(), name="duel"),
    path("steps/", duels.Steps.as_view(), name="steps"),
    path("steps/<int:number>/post/", posts.StepPost.as_view(), name="step_post"),
    path("post/", posts.DuelPost.as_view(), name="duel_post"),
    path("script/", duels.DuelScript.as_view(), name="script"),
    path("accept/", challenges.Acceptance.as_view(), name="accept"),
    path("call-off/", challenges.CallOff.as_view(), name="call_off"),
    path("rematch/", rematches.Rematch.as_view(), name="rematch"),
    path("seats/<path:name>/link/", seat_links.SeatLink.as_view(), name="seat_link"),
    path("terms/", challenges.Terms.as_view(), name="terms"),
    path("visibility/", duels.Audience.as_view(), name="visibility"),
    path("order/", orders.SealedOrder.as_view(), name="order"),
    path("order/read/", orders.TurnReading.as_view(), name="read_turn"),
    path("draft/", orders.DraftOrder.as_view(), name="draft"),
    path("concede/", orders.Concession.as_view(), name="concede"),
    path("disputes/", orders.Disputes.as_view(), name="disputes"),
    path("narration/", story.Narrations.as_view(), name="narration"),
    path("narration/<int:narration>/", story.OneNarration.as_view(), name="one_narration"),
    path("steps/<int:number>/prose/<path:name>/", story.Prose.as_view(), name="prose"),
    path("talk/", story.Talk.as_view(), name="talk"),
    path("talk/<int:comment>/", story.OneComment.as_view(), name="comment"),
    path("what-if/", what_if.WhatIf.as_view(), name="what_if"),
    path("bots/", bots.Bots.as_view(), name="bots"),
    path("clock/", clocks.DuelClock.as_view(), name="clock"),
    path("clock/resume/", clocks.Resume.as_view(), name="resume"),
    path("ways-out/", ways_out.WaysOut.as_view(), name="ways_out"),
    path("verdict/", ballots.Judging.as_view(), name="verdict"),
    path("ballot/", ballots.OwnBallot.as_view(), name="ballot"),
    path("offers/", clocks.Offers.as_view(), name="offers"),
]
of_one_tournament = [
    path("", tournaments.OneTournament.as_view(), name="tournament"),
    path("entry/", tournaments.OwnEntry.as_view(), name="entry"),
    path("check-in/", tournaments.CheckIn.as_view(), name="check_in"),
]
v1: list[URLPattern | URLResolver] = [
    path("me/", chronicles.Account.as_view(), name="me"),
    path("systems/", systems.Systems.as_view(), name="systems"),
    path("chronicles/", chronicles.Chronicles.as_view(), name="chronicles"),
    path("chronicles/<int:chronicle>/", include(of_one_chronicle)),
    path("invitations/<slug:key>/accept/", chronicles.Joining.as_view(), name="join"),
    path("sheets/", sheets.OwnSheets.as_view(), name="own_sheets"),
    path("sheets/<int:sheet>/", sheets.OneSheet.as_view(), name="sheet"),
    path("sheets/<int:sheet>/portrait/", portraits.SheetPortrait.as_view(), name="portrait"),
    path("duels/", duels.Duels.as_view(), name="duels"),
    path("duels/<address:duel>/", include(of_one_duel)),
    path("tournaments/<int:tournament>/", include(of_one_tournament)),
    path("definitions/<int:definition>/", workshop.OneDefinition.as_view(), name="definition"),
    path("notices/", notices.Notices.as_view(), name="notices"),
    path("notices/read/", notices.Reading.as_view(), name="read_notices"),
    path("notices/emails/", notices.Emails.as_view(), name="emails"),
]
docs = SpectacularSwaggerSplitView.as_view(url_name="api:schema", template_name="api/docs.html")

urlpatterns = [
    path("api/v1/", include(v1)),
    path("api/schema/", permit(Can.BROWSE)(SpectacularAPIView.as_view()), name="schema"),
    path("api/docs/", permit(Can.BROWSE)(docs), name="docs"),
    path("accounts/tokens/", pages.tokens, name="tokens"),
    path("accounts/tokens/<int:token>/revoke/", pages.revoke_token, name="revoke_token"),
]
