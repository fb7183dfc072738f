"""The teams of the NBA, and the names under which they and their arenas were known from 2014 to 2018."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Franchise:
    names: tuple[str, ...]
    """The name that box scores use, then nicknames."""
    cities: tuple[str, ...]
    arenas: tuple[str, ...]


_FRANCHISES = """
Hawks | Atlanta | Philips Arena, Phillips Arena, State Farm Arena
Celtics, Celts | Boston | TD Garden
Nets | Brooklyn | Barclays Center
Hornets, Bobcats | Charlotte | Time Warner Cable Arena, Spectrum Center
Bulls | Chicago | United Center
Cavaliers, Cavs | Cleveland | Quicken Loans Arena
Mavericks, Mavs | Dallas | American Airlines Center, American Airlines Arena
Nuggets | Denver | Pepsi Center
Pistons | Detroit | Palace of Auburn Hills, Little Caesars Arena
Warriors, Dubs | Golden State, Oakland | Oracle Arena
Rockets | Houston | Toyota Center
Pacers | Indiana, Indianapolis | Bankers Life Fieldhouse
Clippers, Clips | Los Angeles, LA | Staples Center
Lakers | Los Angeles, LA | Staples Center
Grizzlies, Grizz | Memphis | FedExForum
Heat | Miami | American Airlines Arena, American Airlines Center
Bucks | Milwaukee | BMO Harris Bradley Center, Bradley Center
Timberwolves, Wolves, T-Wolves | Minnesota, Minneapolis | Target Center
Pelicans, Pels | New Orleans | Smoothie King Center
Knicks | New York | Madison Square Garden
Thunder | Oklahoma City, OKC | Chesapeake Energy Arena
Magic | Orlando | Amway Center
76ers, Sixers | Philadelphia, Philly | Wells Fargo Center
Suns | Phoenix | Talking Stick Resort Arena, US Airways Center
Trail Blazers, Blazers | Portland | Moda Center
Kings | Sacramento | Sleep Train Arena, Golden 1 Center
Spurs | San Antonio | AT&T Center
Raptors | Toronto | Air Canada Centre, Air Canada Center
Jazz | Utah, Salt Lake City | Vivint Smart Home Arena, EnergySolutions Arena
Wizards | Washington | Verizon Center, Capital One Arena
"""

FRANCHISES = tuple(
    Franchise(*(tuple(part.split(", ")) for part in line.split(" | "))) for line in _FRANCHISES.strip().split("\n")
)
